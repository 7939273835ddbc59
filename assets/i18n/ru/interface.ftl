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
ui-menu-export = Экспорт
ui-experiment = Эксперимент
ui-experiment-hint = Эксперимент: сравнить варианты модели по многим прогонам
ui-fold = Свернуть панель
ui-unfold = Развернуть панель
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
