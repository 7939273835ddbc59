## Commands

action-new = Создать
action-open = Открыть…
action-save = Сохранить
action-save-as = Сохранить как…
action-allow-folder = Разрешить папку для INCLUDE и данных…
action-quit = Выход
action-export-listing = Экспорт листинга…
action-export-world = Экспорт для GPSS World…
action-export-program = Экспорт скомпилированной программы…
action-export-picture = Экспорт схемы в рисунок…
action-copy-picture = Копировать схему как рисунок
action-export-animation = Экспорт анимации GIF…
action-export-document = Экспорт документа Word…
action-undo = Отменить
action-redo = Повторить
action-cut = Вырезать
action-copy = Копировать
action-paste = Вставить
action-duplicate = Дублировать
action-delete = Удалить
action-delete-leaving-gap = Удалить, оставив разрыв
action-select-all = Выделить всё
action-quick-add = Добавить блок…
action-edit-in-place = Изменить операнды
action-connect = Соединить с блоком…
action-rename = Переименовать везде…
action-tidy = Упорядочить
action-find = Найти…
action-zoom-to-fit = Показать всю схему
action-zoom-in = Приблизить
action-zoom-out = Отдалить
action-zoom-reset = Масштаб 100%
action-toggle-palette = Палитра
action-toggle-side-panel = Боковая панель
action-toggle-bottom-panel = Нижняя панель
action-toggle-minimap = Мини-карта
action-show-inspector = Свойства
action-show-definitions = Описания
action-show-listing = Листинг
action-show-plots = Графики
action-show-report = Отчёт
action-show-chains = Цепи событий
action-show-watches = Наблюдение
action-show-problems = Замечания
action-show-journal = Журнал
action-theme-system = Тема как в системе
action-theme-light = Светлая тема
action-theme-dark = Тёмная тема
action-language-english = English
action-language-russian = Русский
action-interface-larger = Увеличить интерфейс
action-interface-smaller = Уменьшить интерфейс
action-interface-reset = Обычный размер интерфейса
action-run = Пуск или пауза
action-run-to-end = Выполнить до конца
action-step = Шаг на один блок
action-step-back = Назад на один блок
action-step-transact = Шаг до следующего транзакта
action-step-transact-back = Назад к предыдущему транзакту
action-step-clock = Шаг до смены времени
action-step-clock-back = Назад к предыдущей смене времени
action-reset = Сбросить прогон
action-faster = Быстрее
action-slower = Медленнее
action-toggle-breakpoint = Точка останова
action-add-bookmark = Поставить закладку
action-present = Презентация
action-experiment = Эксперимент…
action-search-commands = Поиск команд…
action-block-help = Справка по блокам
action-show-keys = Клавиши и жесты
action-about = О программе
action-reveal-selection = Показать на схеме
action-export-report-text = Экспорт отчёта в текст…
action-export-report-csv = Экспорт отчёта в CSV…
action-export-report-json = Экспорт отчёта в JSON…
action-recover-work = Восстановить несохранённую работу…

## Start-up

ui-usage = Вызов: gpss-canvas [ФАЙЛ]
    Открывает в редакторе схему (.gpsd) или листинг (.gps, .gpss, .txt).
    Как выполнить модель без окна: gpss --help
ui-no-display = GPSS Canvas не может открыть окно: { $error }
    Запустите программу в графическом сеансе или выполните модель без окна: gpss run ФАЙЛ
ui-no-graphics = GPSS Canvas не нашёл подходящего видеодрайвера. Обновите драйвер или выполните модель без окна: gpss run ФАЙЛ
    wgpu: { $first }
    OpenGL: { $second }

## The frame

ui-menu-file = Файл
ui-menu-edit = Правка
ui-menu-view = Вид
ui-menu-run = Прогон
ui-menu-help = Справка
ui-menu-recent = Недавние файлы
ui-menu-examples = Примеры
ui-experiment-hint = Эксперимент: сравнить варианты модели по многим прогонам
ui-ok = ОК
ui-cancel = Отмена
ui-close = Закрыть
ui-done = Готово
ui-dismiss = Скрыть
ui-untitled = Без имени
ui-listing-text = Текст листинга
ui-no-problems = Замечаний нет.
ui-more-problems = …и ещё { $count }.
ui-search-prompt = Введите команду или название примера
ui-search-example = Пример: { $name }
ui-search-nothing = Ничего не найдено.

## Files

ui-open-title = Открыть модель
ui-save-title = Сохранить схему
ui-allow-title = Разрешить модели доступ к папке
ui-path = Путь
ui-path-waiting = Сделайте выбор в системном окне.
ui-path-no-dialog = В этой системе нет окна выбора файлов. Введите или вставьте путь.
ui-replace = Заменить
ui-replace-title = Заменить файл?
ui-replace-question = Файл { $file } уже существует.
ui-unsaved-title = Сохранить изменения?
ui-unsaved-question = В модели «{ $name }» есть несохранённые изменения.
ui-do-not-save = Не сохранять
ui-changed-title = Файл изменился
ui-changed-question = Файл { $file } изменён другой программой или в другом окне после того, как вы его открыли или сохранили. При замене эти изменения пропадут.
ui-saved = Сохранено: { $file }
ui-save-failed = Не сохранено; файл на диске остался прежним. { $reason }
ui-save-over-listing = { $file } — открытый вами листинг, заменять его схемой нельзя. Выберите другое имя.
ui-open-program = { $file } — скомпилированная программа, её нельзя редактировать. Откройте исходную модель или выполните программу командой «gpss run».
ui-exported = Экспортировано: { $file }
ui-export-lost = Экспорт в { $file } неожиданно прервался. Ничего не записано.
ui-allowed = Пока модель открыта, ей доступны файлы в папке { $folder }
ui-not-a-folder = { $folder } — не папка.
ui-recovery-title = Найдена несохранённая работа
ui-recovery-text = Программа завершилась раньше, чем эти изменения были сохранены.
ui-recovery-restore = Восстановить
ui-recovery-discard = Удалить
ui-recovery-later = Решить позже
ui-recovery-none = Несохранённой работы не найдено.
ui-recovery-failed = Не удаётся записать копию для восстановления, сохраняйтесь чаще: { $error }

## The inspector

ui-inspector-empty = Перетащите блок или шаблон из палитры либо дважды щёлкните по холсту и начните печатать.
ui-inspector-unselected = Выберите блок, чтобы увидеть его операнды.
ui-inspector-several = Выбрано операторов: { $count }
ui-required = обязателен
ui-label = Метка
ui-name = Имя
ui-name-of = Имя { $verb }
ui-label-hint = При изменении переименовывается везде.
ui-comment = Комментарий
ui-comment-hint = Виден рядом с блоком и в листинге.
ui-comment-summary = не влияет на прогон
ui-segment-title = Название сегмента
ui-segment-title-hint = Заголовок сегмента с этим блоком: строка комментария над его первым блоком.
ui-unread-line = Не распознано
ui-unread-line-summary = сохранена как есть
ui-edit-in-listing = Эта строка правится в листинге.
ui-operator = Условие
ui-no-operator = нет
ui-transfer-mode = Вид перехода
ui-surplus-operand = Лишний операнд
ui-surplus-operand-hint = У этого оператора нет такого операнда. Очистите поле.
ui-rename-title = Переименовать везде
ui-rename = Переименовать
ui-new-name = Новое имя
ui-rename-uses = { $count ->
    [one] Встречается в { $count } операторе.
    *[other] Встречается в { $count } операторах.
    }

## Definitions

ui-add-definition = Добавить описание
ui-add-command = Добавить команду
ui-remove = Удалить { $name }
ui-run-commands = Длина прогона
ui-start-hint = Прогон кончается, когда блоки TERMINATE отсчитают число, заданное в START.
ui-no-start = Команды START пока нет, поэтому длина прогона не задана.
ui-procedures = Процедуры PLUS
ui-procedure-summary = процедура PLUS
ui-procedure-title = Процедура PLUS
ui-procedure-text = Текст процедуры
ui-edit-procedure = Изменить процедуру…
ui-on-line = Строка { $line }: { $problem }
ui-edit-points = Изменить точки…
ui-points = { $count ->
    [one] { $count } точка
    [few] { $count } точки
    *[other] { $count } точек
    }
ui-add-point = Добавить точку
ui-remove-point = Удалить точку { $number }
ui-function-type = Тип
ui-function-c = непрерывная
ui-function-d = дискретная
ui-function-e = дискретная, с выражениями
ui-function-l = список
ui-function-m = список выражений
ui-function-plot = График функции
ui-function-paste-hint = Вставьте два столбца из электронной таблицы, чтобы заменить точки, или один столбец в нужную ячейку.
ui-function-paste-refused = Ничего не вставлено: нужны два заполненных столбца, x и y, или один столбец, вставленный в ячейку.

## Help

ui-about = Рисуйте модели GPSS, наблюдайте за прогоном и открывайте файлы GPSS World.
    
    Свободная программа под лицензией MIT. Шрифты: Inter и JetBrains Mono (SIL Open Font License); значки: Phosphor (MIT).
ui-help-find = Найти раздел
ui-help-commands = Команды
ui-help-operands = Операнды
ui-help-operators = Условия
ui-help-default = { $name } (по умолчанию { $default })
ui-help-required = { $name } (обязателен)
ui-gesture-add = Добавить блок
ui-gesture-add-how = Перетащите его из палитры
ui-gesture-type = Добавить с клавиатуры
ui-gesture-type-how = Дважды щёлкните по холсту и введите, например, adv 16,4
ui-gesture-wire = Соединить блоки
ui-gesture-wire-how = Протяните связь от выхода к блоку
ui-gesture-splice = Вставить между блоками
ui-gesture-splice-how = Опустите блок на связь
ui-gesture-cut = Разорвать связь
ui-gesture-cut-how = Щёлкните по ней с Alt
ui-gesture-edit = Изменить на месте
ui-gesture-edit-how = Enter или двойной щелчок; Tab ведёт к следующему операнду
ui-gesture-select = Выделить
ui-gesture-select-how = Щелчок, щелчок с Shift или рамка; стрелки сдвигают
ui-gesture-pan = Сдвинуть холст
ui-gesture-pan-how = Тяните средней кнопкой или с нажатым пробелом
ui-gesture-zoom = Изменить масштаб
ui-gesture-zoom-how = Колесо или щипок
ui-gesture-cancel = Прервать действие
ui-gesture-cancel-how = Esc
ui-paste-too-large = Ничего не вставлено, иначе файл модели перестал бы открываться: { $reason }.
ui-lower-panel = Уменьшить панель
ui-raise-panel = Увеличить панель
ui-recovery-more = Остальные копии сохранены: см. «Восстановить несохранённую работу» в меню «Файл».
