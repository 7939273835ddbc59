## The palette

palette-search = Найти блок
palette-patterns = Шаблоны
palette-more = { $family }: ещё
palette-nothing = Нет такого блока или шаблона
palette-how = Перетащите на схему или щёлкните, чтобы добавить после выбранного блока.
palette-block-name = Добавить { $name }
palette-pattern-name = Добавить шаблон: { $name }

pattern-server = Один канал
pattern-server-summary = устройство с очередью
pattern-multi-channel = Несколько каналов
pattern-multi-channel-summary = память с очередью
pattern-timer = Таймер
pattern-timer-summary = завершает прогон
pattern-waiting-room = Накопитель
pattern-waiting-room-summary = отказ, если мест нет
pattern-user-chain = Список пользователя
pattern-user-chain-summary = сначала короткие заявки
pattern-try-else-park = Войти или ждать
pattern-try-else-park-summary = в список только при отказе
pattern-breakdown = Поломка
pattern-breakdown-summary = отказ и ремонт устройства
pattern-fork-join = Разделение и сборка
pattern-fork-join-summary = две работы одновременно

## The canvas

canvas-name = Схема
canvas-minimap = Мини-карта
canvas-zoom = Масштаб { $percent }%
canvas-block-name = Блок { $number }: { $text }
canvas-port-name = { $port } блока { $number }
canvas-port-down = Основной выход
canvas-port-side = Выход { $letter }
canvas-port-hint = Протяните связь к нужному блоку
canvas-add-title = Двойной щелчок — добавить заголовок
canvas-title = Заголовок сегмента
canvas-problems-name = Замечания к блоку { $number }

canvas-empty-title = Начните модель здесь
canvas-empty-drag = Перетащите блок из палитры или дважды щёлкните и введите строку, например
canvas-empty-paste = Можно также вставить листинг GPSS или перетащить файл в окно.
canvas-empty-add = Добавить блок
canvas-empty-starter = Начать с одного канала

canvas-quick-add = Блок или строка для добавления
canvas-quick-add-hint = Блок или строка: adv 16,4
canvas-quick-add-none = Такого блока нет. После метки введите блок.
canvas-added-command = Добавлено в описания: { $text }

canvas-field-operator = Оператор
canvas-field-operand = Операнд { $letter }
canvas-edit-keys = Tab — далее · ↓ подсказки · Enter — готово · Esc — отмена
canvas-unknown-operator = Выберите один из операторов: { $operators }
canvas-not-operands = С такими операндами строка читается как другой оператор.
canvas-label-in-use = Метка { $name } используется, поэтому удалить её нельзя.

canvas-connect = Блок, к которому ведёт связь
canvas-connect-port = Выход для связи
canvas-connect-hint = Метка, имя или номер блока
canvas-no-exit = У этого блока нет выхода для связи.
canvas-no-entry = В блок GENERATE войти нельзя.
canvas-no-partner = Сопряжённым для MATCH может быть только другой MATCH.

canvas-find = Найти на схеме
canvas-find-hint = Имя или любой текст
canvas-find-count = { $nth } из { $count }
canvas-find-none = Не найдено
canvas-find-next = Следующее совпадение
canvas-find-previous = Предыдущее совпадение
canvas-find-close = Закрыть поиск

canvas-add-here = Добавить блок сюда…
canvas-insert-here = Вставить блок…
canvas-cut-wire = Разорвать связь
canvas-edit-comment = Изменить комментарий
canvas-edit-title = Изменить заголовок сегмента
canvas-find-uses = Где используется { $name }
canvas-select-segment = Выделить сегмент

canvas-paste-not-gpss = В буфере обмена нет операторов GPSS.
canvas-clipboard = Буфер обмена
canvas-too-many = Ничего не добавлено: число строк в модели превысило бы { $limit }.
