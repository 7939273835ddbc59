## Warnings, each with its hint

check-unreached = { $count ->
    [1] В этот блок не попадёт ни один транзакт.
   *[other] В эти блоки (всего { $count }) не попадёт ни один транзакт.
}
check-unreached-hint = Проведите сюда связь от другого блока или удалите лишнее.
check-no-generate = В модели нет блока GENERATE, поэтому нет и транзактов.
check-no-generate-hint = Поставьте GENERATE перед первым блоком.
check-facility-kept = Транзакт может завершиться здесь, не освободив устройство { $name }.
check-facility-kept-hint = Это остановит прогон. Освобождайте { $name } на каждом пути после SEIZE.
check-storage-kept = Транзакт может завершиться здесь, не освободив память { $name }.
check-storage-kept-hint = Его единицы останутся занятыми навсегда. Поставьте LEAVE и на этом пути.
check-queue-kept = Транзакт может завершиться здесь, не выйдя из очереди { $name }.
check-queue-kept-hint = Очередь продолжит его учитывать. Поставьте DEPART и на этом пути.
check-seized-twice = Сюда может прийти транзакт, уже занявший { $name }.
check-seized-twice-hint = Он будет вечно ждать сам себя. Сначала освободите { $name }.
check-facility-not-taken = Ни один приходящий сюда транзакт не занимал устройство { $name }.
check-facility-not-taken-hint = Освободить устройство может только тот, кто его занял. Проверьте имя или добавьте SEIZE.
check-storage-not-taken = Ни один приходящий сюда транзакт не занимал память { $name }.
check-storage-not-taken-hint = Выход из пустой памяти остановит прогон. Проверьте имя или добавьте ENTER.
check-queue-not-taken = Ни один приходящий сюда транзакт не вставал в очередь { $name }.
check-queue-not-taken-hint = Выход из пустой очереди остановит прогон. Проверьте имя или добавьте QUEUE.
check-facility-skipped = Сюда может прийти транзакт, не занимающий { $name }.
check-facility-skipped-hint = Это остановит прогон. Путь в обход SEIZE должен обходить и этот блок.
check-storage-skipped = Сюда может прийти транзакт, не занимавший память { $name }.
check-storage-skipped-hint = Он вернёт чужие единицы. Путь в обход ENTER должен обходить и этот блок.
check-queue-skipped = Сюда может прийти транзакт, не встававший в очередь { $name }.
check-queue-skipped-hint = Длина очереди будет неверной. Путь в обход QUEUE должен обходить и этот блок.
check-above-capacity = Запрошено единиц: { $units }, а ёмкость памяти { $name } равна { $capacity }.
check-above-capacity-hint = Это остановит прогон. Уменьшите запрос или увеличьте ёмкость.
check-never-unlinked = Из списка пользователя { $name } транзакты никто не выводит.
check-never-unlinked-hint = Попавшие сюда останутся навсегда. Добавьте UNLINK { $name }.
check-all-parked = Все транзакты остаются в списке { $name }, и выводить их оттуда некому.
check-all-parked-hint = Операнд C блока LINK пропускает транзакт дальше, если перед ним никого нет.
check-never-linked = В список пользователя { $name } транзакты никто не помещает.
check-never-linked-hint = Список всегда пуст. Проверьте имя или добавьте LINK { $name }.
check-link-storage = Этот LINK пускает в память { $name } по одному транзакту, хотя места хватает нескольким.
check-link-storage-hint = Вопреки учебникам, LINK смотрит на индикатор списка, а не пробует войти в ENTER. Пробует блок TRANSFER BOTH.
check-link-shared = Устройством { $name } распоряжаются и другие блоки, поэтому LINK может пропустить транзакт, когда оно занято.
check-link-shared-hint = Вопреки учебникам, LINK смотрит на индикатор списка, а не пробует войти в SEIZE. Пробует блок TRANSFER BOTH; тогда ставьте UNLINK везде, где { $name } освобождается.
check-first-never-refuses = Первым пробуется блок { $block }, который впускает всегда, поэтому второй выход не сработает.
check-first-never-refuses-hint = TRANSFER BOTH смотрит лишь на один блок вперёд. Направьте его прямо на SEIZE или ENTER.
check-never-changes = В модели никак не меняется { $kind } { $name }.
check-never-changes-hint = Нет ни одного блока { $block } с этим именем. Проверьте имя или добавьте такой блок.
check-waits-for-ever = Пока транзакт ждёт, ничто в этом условии измениться не может.
check-waits-for-ever-hint = Однажды не прошедший транзакт будет ждать вечно. Задайте блоку альтернативный выход.
check-parameter-unset = Параметр { $name } может быть прочитан здесь раньше, чем задан.
check-parameter-unset-hint = Это остановит прогон. Задайте его блоком ASSIGN на каждом пути сюда.
check-parameter-in-generate = GENERATE не может прочитать параметр { $name }.
check-parameter-in-generate-hint = Транзакта ещё нет. Используйте ячейку или EQU.
check-never-ends = Прогон не закончится: ни один транзакт не дойдёт до TERMINATE, уменьшающего счётчик.
check-never-ends-hint = Задайте блоку TERMINATE операнд 1 или добавьте таймер.
check-too-few-transacts = В START задано { $wanted }, а транзакты могут набрать не больше { $most }.
check-too-few-transacts-hint = Уменьшите счётчик или увеличьте предел в операнде D блока GENERATE.
check-zero-interval = Этот GENERATE создаёт транзакты без конца, а время не идёт.
check-zero-interval-hint = Задайте интервал больше 0 или предел в операнде D.
check-timeless-loop = Транзакт будет вечно ходить по этому циклу, а время не идёт.
check-timeless-loop-hint = Поставьте в цикл ADVANCE или сделайте из него выход.
check-overloaded = Нагрузка на { $name } составляет не меньше { $percent }% возможной.
check-overloaded-hint = Очередь растёт всё время прогона, поэтому среднее ожидание зависит от его длины.
check-reserved = { $name } является служебным словом GPSS.
check-reserved-hint = Здесь модель работает, но GPSS World такого имени не примет.
check-not-latin = Имя { $name } записано не латинскими буквами.
check-not-latin-hint = Здесь модель работает, но GPSS World такого имени не примет.
check-look-alike = Имя { $name } набрано кириллицей и лишь похоже на { $twin }.
check-look-alike-hint = Это два разных имени. Наберите его в английской раскладке.
check-sna-as-name = { $text } является СЧА, а не именем.
check-sna-as-name-hint = Его значение берётся как номер объекта. Вероятно, нужно { $meant }.
check-label-is-storage = { $name } служит и меткой, и именем памяти.
check-label-is-storage-hint = У имени одно значение, поэтому память получит номер этого блока.
check-no-value = { $name } используется как число, но значения не имеет.
check-no-value-hint = Задайте его через EQU или напишите СЧА, например X${ $name }. Иначе вместо него будет системный номер от 10000, либо прогон остановится.
check-spread-above-mean = Разброс { $spread } больше среднего { $mean }.
check-spread-above-mean-hint = Отрицательное время остановит прогон. Время равно «среднее ± разброс»: для интервала от 2 до 8 пишите 5,3.
check-unlink-by-value = { $text } здесь не сравнивает параметр { $name }.
check-unlink-by-value-hint = Этот операнд называет параметр, поэтому его значение будет взято как номер другого параметра. Пишите { $name }.
check-share-of-one = Доля 1 означает одну тысячную.
check-share-of-one-hint = Начиная с 1 доля задаётся в тысячных. Пишите 1000 для «всегда» или .001.
check-decimal-comma = Здесь доля 0 и блок номер { $digits }, а не доля 0.{ $digits }.
check-decimal-comma-hint = Запятая разделяет операнды. Дробь пишется через точку.
check-grouped-digits = Это число читается как { $read }, а не как { $meant }.
check-grouped-digits-hint = Пишите число без пробелов и запятых между разрядами: { $meant }.
check-label-as-share = { $name } — это метка, а в этом операнде задаётся доля транзактов.
check-label-as-share-hint = Укажите перед ней долю или режим, например BOTH, либо одну запятую, чтобы направить туда все транзакты.
check-early-show = Эта команда SHOW выполняется до прогона, хотя стоит после START.
check-early-show-hint = Так же поступает и GPSS World. Подайте её после прогона или запишите значение в ячейку, чтобы увидеть его в отчёте.
check-precedence = { $written } читается как { $read }, а GPSS World может прочесть иначе.
check-precedence-hint = Расставьте скобки.
check-did-you-mean = Возможно, имелось в виду { $name }.

## Fixes

fix-add = Добавить { $text }
fix-add-timer = Добавить таймер, завершающий прогон в момент { $time }
fix-capacity = Увеличить ёмкость до { $units }
fix-change-to = Заменить на { $text }
fix-count-here = Заменить на TERMINATE 1
fix-delete-blocks = { $count ->
    [one] Удалить { $count } блок
    [few] Удалить { $count } блока
   *[other] Удалить { $count } блоков
}
fix-drop-operands = Убрать лишние операнды
fix-make-comment = Сделать комментарием
fix-relabel = Дать блоку другую метку
fix-rename-apart = Переименовать { $old } в { $new }
fix-replace = Заменить «{ $old }» на «{ $new }»
fix-try-else-park = Применить «Войти или ждать»
