## Controls

run-run = Пуск
run-pause = Пауза
run-back = Назад
run-step = Шаг
run-to-end = До конца
run-reset = Сброс
run-more = Другие шаги и цвета
run-speed = Скорость
run-clock = Время
run-timeline = Шкала времени
run-full-speed = Полная скорость
run-blocks-a-second =
    { $count ->
        [one] { $count } блок в секунду
        [many] { $count } блоков в секунду
       *[other] { $count } блока в секунду
    }
run-colour-by = Цвет транзакта показывает
run-colour-standing = Чем он занят
run-colour-origin = Источник
run-colour-priority = Приоритет
run-colour-family = Семейство
run-colour-parameter = Параметр
run-parameter-name = Имя или номер параметра
run-remove = Убрать: { $name }
run-has-errors = В модели есть ошибки, запустить её нельзя. Они перечислены на вкладке «Замечания».
run-lost = Прогон неожиданно прервался. Модель не пострадала.
run-busy = Прогон занят. Сначала поставьте его на паузу.
run-working = Идёт вычисление. Его можно прервать кнопкой «Пауза».
run-leave-presentation = Выйти

## A model with no START

run-count-title = Сколько длится прогон?
run-count-text = В модели нет команды START. Каждый блок TERMINATE вычитает свой операнд из этого счётчика, и на нуле прогон заканчивается. Если есть сегмент-таймер, счётчик обычно равен 1.
run-count = Счётчик завершений
run-count-needed = Введите целое число, не меньше 1.
run-count-keep = Добавить эту команду START в модель
run-count-start = Начать

## On the canvas

run-standing-moving = движется
run-standing-advancing = задержан
run-standing-blocked = заблокирован
run-standing-waiting = ждёт
run-standing-parked = в списке
run-standing-assembling = ждёт семейство
run-standing-preempted = прерван
run-token = Транзакт { $number }, { $standing }
run-caption-next = следующий через { $time }
run-caption-left = осталось { $time }
run-caption-blocked = заблокировано: { $count }
run-caption-blocked-by = { $count } у входа: { $reason }
run-caption-woken = повторяют попытку: { $count }
run-caption-waiting =
    { $count ->
        [one] ждёт { $count }
       *[other] ждут { $count }
    }
run-caption-parked = { $count } в списке, { $order }
run-caption-parked-by = { $count } в списке, по { $key }
run-caption-chains = всего { $count }, списков: { $chains }
run-caption-assembling =
    { $count ->
        [one] { $count } ждёт семейство
       *[other] { $count } ждут семейство
    }
run-gauge-queue = в очереди { $count }
run-gauge-queues = очереди: { $lengths }
run-gauge-idle = свободно
run-gauge-held = занял №{ $owner }
run-gauge-unavailable = недоступно
run-gauge-units = занято { $used } из { $capacity }
run-gauge-load = { $state } · загрузка { $percent }%
run-gauge-set = включён
run-gauge-reset = выключен

## The selected transact

run-transact = Транзакт { $number }
run-transact-gone = В этот момент его нет в модели.
run-deselect = Закрыть транзакт
run-follow = Следить за ним камерой
run-break-on-transact = Останавливаться при каждом его ходе
run-why = Почему он ждёт?
run-why-moving = Он в движении
run-could-free = Могут его освободить
run-due-there = транзакт { $transact } придёт туда в момент { $due }
run-attributes = Атрибуты
run-priority = Приоритет
run-family = Семейство
run-mark-time = Отметка времени
run-holds = Занимает
run-holds-units = Использует память
run-in-queues = В очередях
run-parameters = Параметры
run-recent-path = Недавний путь
run-error-stop = Прогон остановлен
run-circle = Круг ожиданий
run-circle-wait = стоит у блока { $block } и ждёт транзакт { $next }. { $reason }

## Why is it waiting?

why-sentence = { $text }.
why-ready =
    { $ahead ->
        [0] Сейчас он попробует войти в { $block }.
       *[other] Он попробует войти в { $block } в этот же момент; транзактов перед ним: { $ahead }.
    }
why-unborn = Он появится в { $block } через { $left }, в момент { $due }.
why-advancing = Он в блоке { $block }: осталось { $left }, до момента { $due }.
why-test = { $left }, а нужно { $sign } { $right }
why-gate = { $block } пропускает, только когда { $needs }.
why-needs-used = устройство занято
why-needs-not-used = устройство свободно
why-needs-interrupted = устройство захвачено
why-needs-not-interrupted = устройство не захвачено
why-needs-facility-available = устройство доступно
why-needs-facility-unavailable = устройство недоступно
why-needs-storage-empty = память пуста
why-needs-storage-not-empty = память не пуста
why-needs-storage-full = память заполнена
why-needs-storage-not-full = в памяти есть место
why-needs-storage-available = память доступна
why-needs-storage-unavailable = память недоступна
why-needs-switch-set = ключ включён
why-needs-switch-reset = ключ выключен
why-needs-matched = в том блоке MATCH ждёт член его семейства
why-needs-not-matched = в том блоке MATCH не ждёт никто из его семейства
why-transfer = Ни один выход из { $block } его не принимает.
why-refused = { $block } его не принимает.
why-woken = Состояние изменилось, и сейчас он повторит попытку.
why-unavailable = { $name } сейчас недоступно
why-held = { $name } занято транзактом { $owner }
why-idle = { $name } свободно
why-in-use = В { $name } занято { $used } из { $capacity }
why-set = { $name } включён
why-reset = { $name } выключен
why-length = В { $name } сейчас { $count }
why-value = { $name } = { $value }
why-pending = Там уже есть прерванный транзакт, поэтому PREEMPT без PR ждёт.
why-storage = { $name }: нужно { $needed }, свободно { $free }.
why-holders =
    { $count ->
        [1] Память занимает транзакт { $holders }.
       *[other] Память занимают транзакты { $holders }.
    }
why-place = Ждёт уже { $waited }; он { $place }-й из { $count }.
why-ahead = Перед ним: { $ahead }.
why-waited = Ждёт уже { $waited }.
why-parked = В списке пользователя { $name }, { $place }-й из { $count }.
why-by-key = Его ключ: { $key }; первым идёт наименьший.
why-by-priority = Его ключ: { $key }; первым идёт наибольший.
why-fifo = Он встал в конец (FIFO).
why-lifo = Он встал в начало (LIFO).
why-match = Нужен транзакт семейства { $family } в блоке MATCH с меткой { $partner }.
why-family = Блоку { $block } нужно ещё { $missing } из семейства { $family }.
why-no-relatives = Больше нигде в модели членов его семейства нет.
why-more-relatives = И ещё { $count } в других местах.
why-preempted = Прерван на устройстве { $name } транзактом { $owner }.
why-interrupted = Прерван на устройстве { $name }: оно недоступно.
why-remaining = После возобновления ему останется { $left }.
why-no-helper = Ни один блок модели не может его освободить.
why-itself = Это он сам: транзакт ждёт самого себя.
why-other-advancing = Транзакт { $transact } находится в { $block } до момента { $due }.
why-other-moving = Транзакт { $transact } сейчас попробует войти в { $block }.
why-other-waiting = Транзакт { $transact } ждёт у блока { $block }.

## Plots

run-plots-empty = Запустите модель, чтобы увидеть, как меняются очереди и списки.
run-plots-none = Графиков нет. Введите СЧА или выражение в поле выше.
run-plot = График во времени
run-add-plot = Добавить: Q$Line
run-plot-blocked = у входа в { $block }
run-plot-waiting = ждут в { $block }
run-export-plot = Экспорт графика
run-export-csv = Значения в CSV…
run-table = Таблица
run-table-mean = значений: { $count }, среднее { $mean }
run-histogram = Гистограмма { $name }

## Events chains

run-chains-empty = Запустите модель или сделайте шаг, чтобы увидеть цепи текущих и будущих событий.
run-current-events = Цепь текущих событий: { $count }
run-future-events = Цепь будущих событий: { $count }
run-included = Во включённых файлах: { $count }
run-column-transact = Транзакт
run-column-due = Момент
run-column-in = В блоке
run-column-next = Следующий блок

## Watches and breakpoints

run-watches = Наблюдение
run-add-watch = СЧА или выражение
run-breakpoints = Точки останова
run-breakpoints-empty = Чтобы останавливаться в блоке, выделите его и нажмите F9.
run-breakpoint-kind = Вид точки останова
run-add-breakpoint = Новая точка останова
run-on-condition = Условие
run-on-time = Время
run-on-transact = Транзакт
run-needs-time = Введите модельное время больше 0.
run-needs-transact = Введите номер транзакта.
run-when-block = транзакт входит в { $block }
run-when-transact = транзакт { $number } делает ход
run-when-time = время достигает { $time }
run-when-condition = { $condition } становится истинным
run-paused-at = Точка останова: { $breakpoint }.
run-select-for-breakpoint = Выделите блок, чтобы поставить на нём точку останова.

## Journal

run-journal-empty = Здесь появятся ответы на SHOW, трассировка и отчёты.
run-command = Команда, например SHOW QA$Line, RESET или START 100
run-report-made = Отчёт в момент { $clock }
run-report-forgotten = Отчёт, который уже не хранится.
run-lines-forgotten = Более ранние строки уже не хранятся (всего: { $count }).
run-halted = Прогон приостановлен. Продолжить: «Пуск» или CONTINUE.
run-finished = Прогон закончен в момент { $clock }.

## Bookmarks

run-bookmarks = Закладки
run-bookmark-title = Закладка на момент { $time }
run-bookmark-name = Название закладки
run-bookmark-default = Момент { $number }
run-bookmark-add = Добавить

## Animated GIF

film-title = Экспорт анимации GIF
film-from = С модельного времени
film-until = До модельного времени
film-end-time = Время конца
film-seconds = Не дольше, секунд
film-scale = Масштаб
film-speed = Скорость анимации
film-export = Экспорт…
film-making = Создание GIF
film-bad-times = Анимация должна начинаться не раньше момента 0 и заканчиваться позже своего начала.
film-bad-length = Анимация длится больше 0 и не больше { $most } секунд.
film-bad-speed = Скорость и масштаб анимации должны быть больше 0.
film-after-the-end = Прогон заканчивается в момент { $end }, раньше начала анимации.
film-no-blocks = В модели нет блоков, которые можно показать.
film-too-large = Схема слишком велика для анимации: блоков было бы не разглядеть.
film-cancelled = Создание GIF отменено, ничего не записано.
