## Distributions

random-bad-argument = В вызове { $call } аргумент «{ $argument }» равен { $value }, а он { $rule }.
random-must-be-positive = должен быть больше 0
random-must-not-be-negative = не должен быть отрицательным
random-must-be-fraction = должен быть от 0 до 1
random-must-be-finite = должен быть конечным
random-must-reach-minimum = не должен быть меньше минимума
random-must-be-nearer = должен отличаться от минимума не больше чем на 4 миллиарда
random-must-lie-between = должен лежать между минимумом и максимумом. Мода указывается последней

## Opening and saving. The reasons follow a colon.

file-cannot-open = Не удалось открыть { $file }: { $reason }
file-cannot-write = Не удалось записать { $file }: { $reason }
system-not-found = нет такого файла или папки
system-no-permission = файл или папка доступны только для чтения либо нет прав доступа
system-disk-full = на диске нет места
system-is-folder = это папка
system-other = { $error }
file-too-large = файл больше предела в { $limit } МиБ
file-listing-too-large = листинг в нём больше предела в { $limit } МиБ
file-too-many-lines = число строк в файле больше предела в { $limit }
file-is-not-text = это не текст и не модель GPSS. Если это документ Word или PDF, скопируйте из него листинг и сохраните как текст в UTF-8
file-is-report = это отчёт о прогоне, а не модель. Откройте модель, по которой он получен (обычно файл .gps)
file-is-simulation = это сохранённый процесс моделирования GPSS World, модели в нём нет. Откройте исходную модель (обычно файл .gps)
file-is-gpss-h = это листинг GPSS/H (в строке { $line } есть «{ $sign }»). В GPSS/H транзакты движутся по другим правилам, чем в GPSS World, и результаты были бы неверными. Сначала перепишите модель для GPSS World
file-rtf-cut-short = файл повреждён или обрезан: текст модели в нём обрывается
file-rtf-too-deep = вложенность RTF в нём больше предела в { $limit } уровней
file-ron-too-deep = вложенность в нём больше предела в { $limit } уровней
file-damaged = файл повреждён в строке { $line } ({ $reason })
file-diagram-of-later-version = это схема формата версии { $version }, для неё нужен более новый выпуск GPSS Canvas
file-diagram-unknown-word = файл повреждён: в операторе с id { $id } неизвестное слово «{ $word }»
file-diagram-unread-line = Эта строка была сохранена как нераспознанная. Введите её в листинге заново
file-program-of-other-release = эта программа получена в выпуске { $release }, а сейчас запущен { $ours }. Экспортируйте её из модели заново

## What a model may read and write

folder-unsaved = Модель обращается к файлу «{ $file }», но у неё ещё нет папки. Сначала сохраните модель
folder-outside = Файл «{ $file }» находится вне папки модели. Перенесите его туда или, если доверяете модели, разрешите его папку: в меню «Файл» или параметром --allow "{ $folder }"
folder-hidden = Модели нельзя обращаться к скрытому файлу «{ $file }». Выберите имя, которое не начинается с точки
folder-not-a-file = «{ $file }» — папка или устройство, а не файл
folder-not-data = Модель может записывать только данные, а «{ $file }» может оказаться программой или моделью. Используйте одно из расширений: { $extensions }
folder-would-replace = Модели нельзя заменять файл «{ $file }»: в нём модель, программа или что-то иное, а не данные. Выберите другое имя

## The command line

cli-error = ошибка
cli-warning = предупреждение
cli-hint = совет
cli-standard-output = стандартный вывод
cli-more-problems = Не показано замечаний: { $count }
cli-checked = { $file }: ошибок: { $errors }, предупреждений: { $warnings }
cli-no-blocks = В { $file } нет ни одного блока, поэтому запускать нечего
cli-no-start = В { $file } нет команды START, поэтому запускать нечего
cli-no-start-hint = Добавьте --command "START 100", где 100 — значение счётчика завершений
cli-no-conduct-hint = Добавьте --command "CONDUCT { $call }", чтобы провести эксперимент, или --command "START 100" для одного прогона
cli-program-has-no-model = { $file } — экспортированная программа, её можно только запустить как есть. Возьмите модель, из которой она получена
cli-interrupted = Прервано в модельное время { $clock }. Входов в блоки: { $entries }; транзактов в модели: { $transacts }; счётчик завершений: { $count }.
cli-export-interrupted = Прервано. Ничего не записано.
cli-exported-with-errors = В { $file } есть ошибки, модель экспортирована вместе с ними. Их покажет «gpss check»
cli-needs-output = Этот формат не текстовый. Укажите файл (-o ФАЙЛ) или стандартный вывод (-o -)
cli-output-is-the-model = Экспорт заменил бы саму модель. Укажите в -o другое имя
cli-form-is-not-gif = --from, --until, --seconds, --speed и --scale допустимы только с --to gif
cli-form-has-no-run = --command и --set меняют прогон, поэтому допустимы только с --to program, gif или docx

## gpss --help

help-heading-usage = Вызов:
help-heading-commands = Команды:
help-heading-arguments = Аргументы:
help-heading-options = Параметры:
help-heading-examples = Примеры:
help-gpss = Запускает, проверяет и преобразует модели GPSS World
help-gpss-examples =
    gpss run shop.gps
    gpss run shop.gps --command "START 100" --set Tellers=3
    gpss check shop.gps
    gpss export shop.gps --to pdf -o shop.pdf
    gpss sweep shop.gps --vary Tellers=1..5 --watch 'QT$Line'
help-run = Выполнить модель и напечатать стандартный отчёт
help-run-examples =
    gpss run shop.gps
    gpss run shop.gps --command "START 100"
    gpss run shop.gps --set Tellers=3 --seed 7 --format json
help-check = Показать ошибки и предупреждения, не запуская модели
help-check-examples = gpss check shop.gps bank.txt
help-export = Записать модель как листинг, схему, рисунок или документ Word
help-export-examples =
    gpss export shop.gpsd --to listing
    gpss export shop.gpsd --to world -o shop.gps
    gpss export shop.gps --to pdf --theme print -o shop.pdf
    gpss export shop.gps --to gif --from 100 --until 160 -o shop.gif
help-completions = Напечатать сценарий автодополнения команд gpss для оболочки
help-completions-examples =
    gpss completions bash > ~/.local/share/bash-completion/completions/gpss
    gpss completions powershell >> $PROFILE
help-shell = bash, zsh, fish, powershell или elvish
help-help = Показать эту справку
help-version = Показать версию
help-lang = Язык сообщений: en или ru (по умолчанию язык системы)
help-file = Листинг, файл GPSS World, схема или программа; - означает стандартный ввод
help-files = { help-file }
help-command = Добавить команду после команд модели, например "START 100"
help-set = Заменить значение EQU или ёмкость STORAGE
help-allow = Разрешить INCLUDE и потокам данных ещё и эту папку
help-seed = Независимые случайные потоки, свои для каждого N (по умолчанию потоки GPSS World)
help-format = text (по умолчанию), json или csv
help-to = listing, world, diagram, program, svg, png, pdf, gif или docx
help-output = Куда записать (для текстовых форматов по умолчанию стандартный вывод)
help-theme = Цвета рисунка: light (по умолчанию), dark или print (чёрным по белому)
help-from = GIF: модельное время начала (по умолчанию 0)
help-until = GIF: модельное время окончания
help-seconds = GIF: наибольшая длительность в секундах (по умолчанию 20)
help-speed = GIF: входов в блоки за секунду (по умолчанию 6)
help-scale = GIF: масштаб, 1 соответствует 100% в редакторе (по умолчанию 1)
