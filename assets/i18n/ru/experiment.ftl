## Ошибки в плане

values-missing = задайте значения, например 1,2,5 или 1..5
values-not-a-number = «{ $text }» — не число; значения пишутся так: 1,2,5 или 0.5..2:0.25
values-bad-range = диапазон идёт по возрастанию с положительным шагом, например 0.5..2:0.25
values-repeated = значение { $value } указано дважды
values-not-whole = { $value } — не целое число
response-not-a-number = его значение — не число или слишком велико для усреднения
factor-gone = Числа, которое меняется в эксперименте, больше нет в модели. Удалите этот фактор.
factor-repeated = он указан дважды
factor-at-fault = Фактор { $factor }: { $cause }
response-at-fault = Отклик { $response }: { $cause }
response-not-in-report = в отчёте нет такого показателя
experiment-no-responses = Ничего не измеряется. Добавьте отклик, например QT$Line.
experiment-no-replications = Каждому варианту нужен хотя бы один прогон.
experiment-bad-precision = Точность должна быть больше 0%.
experiment-bad-warm-up = Разгон должен быть больше нуля.
experiment-bad-quantity = Цель или ограничение ссылается на фактор или отклик, которого нет в эксперименте.
experiment-too-many-variants = Вариантов в эксперименте может быть не больше { $limit }.
experiment-too-many-runs = Прогонов в эксперименте может быть не больше { $limit }.
experiment-too-many-responses = Откликов в эксперименте может быть не больше { $limit }.
experiment-needs-start = В модели не задана длина прогона. Добавьте START, например START 100.
experiment-no-threads = Не удалось запустить прогоны: { $cause }
experiment-run-failed = прогон { $run } (начальное число { $seed }): { $cause }
experiment-run-halted = Прогон остановлен командой HALT, STEP или STOP, не дойдя до конца.
experiment-run-cancelled = Отменено.
experiment-run-shorter-than-warm-up = Прогон закончился около момента { $clock }, раньше, чем разгон.

## Что можно менять и измерять

vary-capacity = ёмкость
vary-value = значение
vary-run-length = длина прогона
vary-point = точка функции
vary-argument-locate = сдвиг
vary-argument-mean = среднее
vary-argument-min = минимум
vary-argument-max = максимум
vary-argument-deviation = стандартное отклонение
vary-argument-mode = мода
vary-argument-scale = масштаб
vary-argument-shape = форма
vary-argument-trials = число испытаний
vary-argument-probability = вероятность
vary-argument-successes = число успехов
figure-wait = Среднее время в { $name }
figure-length = Средняя длина { $name }
figure-longest = Наибольшая длина { $name }
figure-real-wait = Среднее время в { $name } для ждавших
figure-entries = Число входов в { $name }
figure-zero-entries = Число входов в { $name } без ожидания
figure-utilization = Загрузка { $name }
figure-time = Среднее время занятия { $name }
figure-delayed = Ждут { $name } в конце прогона
figure-content = Среднее число занятых единиц { $name }
figure-most = Наибольшее число занятых единиц { $name }
figure-mean = Среднее { $name }
figure-deviation = Стандартное отклонение { $name }
figure-value = Значение { $name } в конце прогона

## Результаты

verdict-best = Лучший вариант: { $variant }.
verdict-best-with = Лучший вариант: { $variant }; при этом { $figures }.
verdict-none = Ни один вариант не укладывается в ограничения. Попробуйте расширить диапазон значений.
verdict-clear = Он значимо лучше следующего за ним варианта { $variant }.
verdict-close = Следующий за ним вариант, { $variant }, статистически от него неотличим. Могут помочь дополнительные прогоны.
verdict-tie = Вариант { $variant } так же хорош по { $quantity }.
verdict-doubtful = Его интервал выходит за ограничение { $constraint }, поэтому на деле оно может не выполняться.
verdict-near-miss = Вариант { $variant } был бы лучше, а ограничения он нарушает меньше чем на свой интервал.
method-size = Вариантов: { $variants }. Всего прогонов: { $runs }. У прогонов одного варианта независимые потоки случайных чисел, и во всех вариантах они одни и те же.
method-warm-up-count = Каждому прогону предшествует разгон: START { $count } и RESET.
method-warm-up-time = Статистика каждого прогона сбрасывается в момент { $time }.
method-precision = Прогоны добавлялись, пока каждый интервал не сузился до { $percent }% от среднего, но не больше { $most } на вариант.
method-least = Лучшим считается вариант с наименьшим значением { $quantity }.
method-greatest = Лучшим считается вариант с наибольшим значением { $quantity }.
method-constraints = Ограничения: { $list }.
trouble-cancelled = Эксперимент отменён. Показаны варианты, которые успели завершиться.
trouble-imprecise = Вариантов, не достигших заданной точности за отведённые прогоны: { $count }.
trouble-variant = Ошибка в варианте { $variant }: { $cause }
trouble-more = …и ещё { $count }.
remark-best = лучший
remark-infeasible = вне ограничений
remark-imprecise = мало точности
remark-failed = ошибка
remark-cancelled = отменён
sheet-results = Средние с доверительными интервалами { $percent }%
sheet-runs = Прогоны
sheet-formula = Формула
sheet-remark = Примечание
sheet-anova = Дисперсионный анализ для { $response }
anova-sheet-source = Источник
anova-sheet-squares = Сумма квадратов
anova-sheet-freedom = Ст. св.
anova-sheet-mean-square = Средний квадрат
anova-sheet-f = F
anova-sheet-critical = F крит.
anova-sheet-p = p
anova-sheet-matters = Значим
anova-sheet-yes = да
anova-sheet-no = нет
anova-sheet-blocks = Повторы
anova-sheet-error = Ошибка
anova-sheet-total = Всего
anova-sheet-note = Фактор значим, если его F больше критического для уровня 5%. A × B означает, что влияние одного фактора зависит от другого. Случайные числа у вариантов общие, поэтому различие между повторами выделено из ошибки.
anova-needs-runs = Для дисперсионного анализа нужно не меньше двух вариантов и не меньше двух прогонов каждого.
anova-too-ragged = В этой большой сетке недостаёт вариантов, поэтому дисперсионный анализ невозможен.
chart-simulated = Моделирование и интервал 95%
chart-formula = Формула для стационарного режима: { $system }
chart-table = { $name }: среднее { $mean }, стандартное отклонение { $deviation }
chart-frequency = Частота
chart-time = Модельное время
chart-content = Содержимое
chart-queues = Длины очередей и списков пользователя
chart-storages = Занятые единицы памятей

## Окно эксперимента

lab-title = Эксперимент
lab-vary-step = 1. Что менять
lab-vary-hint = Пока ничего: будет просто несколько прогонов модели.
lab-add-factor = Добавить фактор
lab-vary = Варьировать { $value }: { $meaning }…
lab-vary-menu = Варьировать
lab-nothing-to-vary = В модели пока нет чисел.
lab-more-to-vary = Любое другое число можно выбрать в модели правой кнопкой мыши.
lab-values-of = Значения { $factor }
lab-values-hint = 1,2,5 или 1..5 или 0.5..2:0.25
lab-factor-gone = (удалено из модели)
lab-measure-step = 2. Что измерять
lab-add-response = Добавить отклик
lab-response = Отклик { $number }
lab-response-hint = СЧА или выражение, например QT$Line
lab-own-expression = Своё выражение
lab-choose-step = 3. Что лучше (необязательно)
lab-choose-hint = Сначала добавьте фактор или отклик.
lab-objective = Цель
lab-objective-quantity = Величина для сравнения
lab-no-objective = Без цели
lab-least = Минимум
lab-greatest = Максимум
lab-add-constraint = Добавить ограничение
lab-constraint-quantity = Величина в ограничении { $number }
lab-constraint-bound = Вид ограничения { $number }
lab-constraint-limit = Ограничение { $number }
lab-at-most = не больше
lab-at-least = не меньше
lab-remove = Удалить: { $what }
lab-runs-step = 4. Как прогонять
lab-replications = Прогонов на вариант
lab-replications-hint = У каждого прогона свои случайные числа. Чем больше прогонов, тем точнее оценки.
lab-precision = Продолжать до заданной точности
lab-precision-hint = Прогоны варианта добавляются, пока каждый интервал не сузится до этой доли среднего.
lab-percent = Точность в процентах
lab-most-replications = но прогонов не больше
lab-warm-up = Разгон
lab-warm-up-hint = Вначале модель пуста, и ожидание кажется короче, чем оно есть. Разгон исключает это начало из статистики.
lab-warm-up-length = Длина разгона
lab-warm-up-unit = Единица разгона
lab-warm-up-count = по счётчику START
lab-warm-up-time = единиц времени
lab-seed = Начальное число
lab-size = Вариантов: { $variants }, прогонов: { $runs }
lab-run = Провести эксперимент
lab-progress = Прогонов: { $done } из { $planned }
lab-time-left = { $progress }, осталось около { $time }
lab-seconds = { $count } с
lab-minutes = { $count } мин
lab-lost = Работа завершилась без результата.
lab-no-results = Выберите, что менять и что измерять, и проведите эксперимент.
lab-stale = После этих результатов модель или план изменились. Проведите эксперимент заново.
lab-show-fault = Показать в модели
lab-tab-plot = График
lab-tab-table = Таблица
lab-tab-anova = Дисперсионный анализ
lab-shown-response = Показываемый отклик
lab-across = По горизонтали
lab-lines = Линии
lab-heat-map = Тепловая карта
lab-logarithmic = Логарифмическая шкала
lab-by = Для каждого
lab-export-table = Таблица в CSV…
lab-export-document = Документ Word…

## Вкладка отчёта

report-tab-empty = Отчёт появится здесь, когда прогон закончится.
report-tab-summary = Сводка
report-tab-histograms = Гистограммы
report-tab-text = Стандартный текст
report-tab-copy = Копировать текст
report-tab-copied = Отчёт скопирован в буфер обмена.
report-tab-text-cut = Это только начало отчёта. Чтобы получить его целиком, экспортируйте его в файл.
report-tab-sort = Щёлкните, чтобы отсортировать.
report-tab-reveal = Щёлкните, чтобы показать на схеме.
report-tab-busiest = Наибольшая загрузка: { $name }, { $figure }
report-tab-longest-wait = Дольше всего ждут: { $name }, в среднем { $figure }
report-tab-measure = Измерять в эксперименте

## Экспорт

export-menu = Экспорт
export-picture-title = Экспорт рисунка
export-picture-command = Рисунок…
export-copy-picture = Копировать рисунок
export-picture-copied = Рисунок скопирован в буфер обмена.
export-format = Формат
export-colours = Цвета
export-colour = В цвете
export-dark = На тёмном фоне
export-black-on-white = Чёрным по белому
export-as-png = PNG — для слайдов и документов
export-as-svg = SVG — чёткий при любом размере
export-as-pdf = PDF на страницах A4 — для печати
export-go = Экспортировать…
export-needs-program = В модели есть ошибки, поэтому программу экспортировать нельзя. Загляните в список проблем.
export-word-title = Экспорт документа Word
export-word-contents = Схема, объекты, листинг, отчёт, гистограммы, графики и эксперимент — всё по модели в её нынешнем виде.
export-word-working = Идёт прогон модели и запись документа…

## Документ Word

word-failed = Не удалось создать файл Word: { $cause }
word-title = Имитационная модель «{ $name }»
word-diagram = Блок-схема
word-diagram-part = Блок-схема, часть { $part } из { $parts }
word-entities = Объекты модели
word-entity-name = Имя
word-entity-kind = Тип
word-entity-definition = Определение
word-entity-blocks = Используется в блоках
word-entity-comment = Комментарий
word-listing = Листинг
word-listing-changes = Прогон выполнен с дополнениями: { $changes }
word-report = Отчёт
word-report-number = Отчёт { $number }
word-reports-cut = Показаны только последние отчёты: { $count }.
word-rows-cut = Показаны только первые строки: { $shown } из { $count }.
word-charts-cut = Показаны только первые гистограммы: { $shown } из { $count }.
word-lines-cut = На графиках показана только часть очередей, списков пользователя и памятей: { $shown } из { $count }.
word-troubles-cut = Показаны только первые ошибки: { $shown } из { $count }.
word-histograms = Гистограммы
word-histogram = Гистограмма { $name }
word-plots = Графики
word-experiment = Эксперимент
word-figure = Рисунок { $number } — { $caption }
word-table = Таблица { $number } — { $caption }
word-no-report = В документе нет отчёта. { $cause }
word-no-experiment = В документе нет результатов эксперимента. { $cause }

## gpss sweep

sweep-bad-constraint = Не удаётся прочитать ограничение «{ $text }». Оно пишется так: "QT$Line<=2" или "X$Profit>=100".
sweep-nothing-watched = Ничего не измеряется. Добавьте --watch, например --watch 'QT$Line'.
sweep-interrupted = Прервано; завершено вариантов: { $done } из { $planned }.
help-sweep = Прогнать варианты модели по нескольку раз и сравнить их
help-sweep-examples =
    gpss sweep bank.gps --vary Tellers=2..6 --watch 'QT$Line' --replications 20
    gpss sweep bank.gps --vary Tellers=2..6 --vary Gap=1..2:0.25 --watch 'QT$Line' --format csv
    gpss sweep bank.gps --vary Tellers=2..6 --least Tellers --limit 'QT$Line<=1'
    gpss sweep bank.gpsd
help-sweep-vary = Менять EQU, STORAGE или START по списку 1,2,5 или диапазону 1..5, 0.5..2:0.25
help-sweep-replications = Число прогонов на вариант (по умолчанию — как в сохранённом эксперименте или 10)
help-sweep-watch = СЧА или выражение, которое считывается в конце каждого прогона
help-sweep-warm_up = Выполнить перед прогоном START COUNT,NP и RESET
help-sweep-warm_up_time = Сбросить статистику в момент TIME
help-sweep-precision = Добавлять прогоны, пока каждая полуширина не сузится до этого процента от среднего
help-sweep-most_replications = Наибольшее число прогонов варианта при --precision (по умолчанию 200)
help-sweep-least = Выбрать вариант с наименьшим значением этого фактора или выражения
help-sweep-greatest = Выбрать вариант с наибольшим значением этого фактора или выражения
help-sweep-limit = Выбирать только из вариантов, для которых EXPR<=N или EXPR>=N
help-sweep-seed = Своё семейство потоков случайных чисел для каждого N (по умолчанию 1)
help-sweep-threads = Число потоков выполнения (по умолчанию — по одному на ядро)
