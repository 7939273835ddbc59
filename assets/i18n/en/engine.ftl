## Errors found when a model is compiled

missing-operator = { $verb } needs an operator before its operands: one of { $operators }.
missing-operand = { $verb } needs operand { $letter } ({ $role }).
missing-label = { $verb } needs a name in front of it. A number there is only a line number: to define entity 1, give the name that value with EQU.
surplus-operand = { $count ->
        [0] { $verb } takes no operands
        [one] { $verb } takes one operand
       *[other] { $verb } takes at most { $count } operands
    }, so “{ $text }” has no place. A comment begins with a semicolon.
operand-has-no-use = Operand { $letter } does not go with the other operands and must be left empty.
bad-keyword = Operand { $letter } must be empty or one of: { $words }.
bad-sna-class = Operand { $letter } must be a class of SNA with no number, such as Q or FR, not “{ $text }”.
bad-function-type = “{ $text }” is not a function type. Write C, D, E, L or M and the number of points, such as D5.
wrong-point-count = The function's type announces { $declared } as the number of points, but it has { $given }.
point-not-plain = Point { $point } must be made of numbers or names. Only the values of types E and M can be SNAs or expressions.
point-not-in-list-order = The arguments of a list function are 1, 2, 3 and so on, but point { $point } has { $x }.
point-out-of-order = A function's arguments must not decrease, but point { $point } has { $x } after { $previous }.
bad-initial-target = INITIAL sets a savevalue (X$Name), a logic switch (LS$Name), a cell (MX$Name(1,2)) or a whole matrix.
bad-conduct-call = CONDUCT needs the experiment to run, such as CONDUCT Study(1,2).
wrong-argument-count = { $call } takes { $count ->
        [one] 1 argument
       *[other] { $count } arguments
    }, not { $given }.
native-call = { $name } would run code from another program, which a model may not do. Write that code as a PLUS procedure.
procedure-hides-library = { $name } is a library procedure. Give yours another name.
unknown-goto-label = This procedure has no label { $name }.
duplicate-goto-label = This procedure already has a label { $name }.
unknown-procedure = There is no procedure { $name }.
sna-in-parentheses-hint = { $class }(Name) is how GPSS/H writes an SNA. GPSS World writes { $class }$Name, { $class }1 or { $class }*1. A whole GPSS/H model gives other results here.
after-end = This and all that follows stands after END, so it is left out.
after-end-hint = Remove the END, or move it to the bottom.
experiment-called = { $name } is an experiment, which only CONDUCT can start.
unknown-label = No block has the label { $name }.
duplicate-label = The name { $name } already stands for another block or for a value.
duplicate-label-hint = Give this block another label.
undefined-entity = The { $kind } { $name } is not defined.
undefined-entity-hint = Add its definition to the model, or check the spelling of the name.
unwired-exit = The exit of this block leads nowhere.
unwired-exit-hint = Wire it to the next block, or end the path with TERMINATE.
falls-off-the-end = No block follows this one, so a transact that leaves it has nowhere to go.
falls-off-the-end-hint = End the path with TERMINATE or TRANSFER.
flows-into-generate = The next block is a GENERATE, which no transact may enter.
flows-into-generate-hint = End the path with TERMINATE or TRANSFER before the GENERATE.
too-many-blocks = A model can have at most { $limit } blocks.
unknown-setting = The model has no EQU or STORAGE named { $name }.
include-needs-quotes = INCLUDE takes the name of a file in double quotes.
include-unavailable = { $file } cannot be included, because this model has no folder.
include-cycle = { $file } includes itself.
include-too-deep = Included files can be nested at most { $limit } deep.
include-too-large = The included files come to more than { $megabytes } MiB.
in-included-file = { $file }, line { $line }: { $reason }
in-added-command = In the command “{ $text }”: { $reason }
in-setting = In the new value “{ $text }”: { $reason }
in-statement = In “{ $source }”: { $reason }
endless-no-terminate = This run can never end: no TERMINATE lowers the termination count.
endless-terminate-unreached = This run can never end: no transact can reach a TERMINATE that lowers the termination count.
endless-hint = Write TERMINATE 1 where transacts should be counted, or add a timer: GENERATE 480 and then TERMINATE 1.

## Error stops

stop-in-block = { $reason } Transact { $transact }, block { $block } ({ $source }), clock { $clock }.
stop-in-statement = { $reason } In “{ $source }”, clock { $clock }.
stop-in-run = { $reason } Clock { $clock }.
stop-in-procedure = In procedure { $name }: { $reason }
run-nothing-can-move = Nothing can move: { $count ->
        [one] the only transact is
       *[other] all { $count } transacts are
    } waiting, and no event is due.
run-nothing-can-move-hint = See what this transact waits for, and make sure that some block brings it about.
run-no-transacts-left = Nothing can move: no transacts are left, and the termination count is still { $left }.
run-no-transacts-left-hint = Lower the count of START, or let a GENERATE make more transacts.
run-clock-stands-still = The clock stands still: { $limit } steps have been taken at one instant.
run-clock-hint = A loop takes no model time. Put an ADVANCE in it, let a TEST or GATE wait instead of jumping back, or check the loop's condition.
run-too-many-transacts = More than { $limit } transacts would be alive at once.
run-too-many-transacts-hint = Look for a GENERATE with no interval, a very large SPLIT, or a queue that only grows.
run-out-of-memory = The run's transacts, entities and strings take more than { $megabytes } MiB.
run-cancelled = The procedure was stopped before its end.
run-too-deep = Expressions, variables and functions are nested more than { $limit } levels deep.
run-too-deep-hint = Look for a variable or function that refers to itself, directly or through others.
run-recursion = Calls of { $name } are nested more than { $limit } deep.
run-matrix-too-large = A matrix can have at most { $limit } cells.
run-table-too-large = A table can have at most { $limit } classes.
run-text-too-long = A string can be at most { $limit } bytes long.
run-too-many-lines = A data stream can have at most { $limit } lines.
run-unspecified-value = The value is unspecified.
run-operand-has-no-value = An operand is missing, or cannot give a value here.
run-name-has-no-value = The name { $name } has no value.
run-name-hint = Give it one with EQU. To read a parameter or a savevalue, write P$ or X$ before its name.
run-temporary-has-no-value = The temporary variable { $name } has not been given a value.
run-overflow = A result is too large.
run-division-by-zero = Division by zero.
run-bad-power = { $base } cannot be raised to the power { $exponent }.
run-bad-logarithm = LOG needs a positive number, not { $value }.
run-bad-root = SQR needs a number that is not negative, not { $value }.
run-bad-entity-number = The number of the { $kind } is { $value }, but must be from 1 to { $limit }.
run-bad-count = A count is { $value }, but must be from 0 to { $limit }.
run-count-below-one = An operand that must be at least 1 is less.
run-bad-range = The range from { $first } to { $last } ends before it begins.
run-no-such-block = There is no block { $block }: the blocks are numbered from 1 to { $count }.
run-past-the-end = The transact has moved past the last block.
run-enters-generate = A transact cannot enter a GENERATE.
run-no-transact = An attribute of a transact is read, but there is no transact here.
run-no-transact-hint = GENERATE and commands cannot use parameters, PR, M1, XN1 or A1.
run-no-such-transact = There is no transact { $transact }.
run-no-parameter = Transact { $transact } has no parameter { $name }.
run-no-parameter-hint = Set it with ASSIGN before it is read.
run-bad-index = Index { $dimension } of the matrix { $name } is { $index }, but must be from 1 to { $size }.
run-index-count = The number of indices of the matrix { $name } is { $count }, not { $given }.
run-outside-list = The argument of the list function { $name } is { $value }, but must be from 1 to { $count }.
run-random-list = A function of type L or M cannot have RN as its argument. Use type D or E.
run-not-probabilities = The arguments of a random function must lie between 0 and 1.
run-not-probabilities-hint = They are cumulative probabilities, such as .2,5/.7,8/1,12.
run-bad-class-width = The width of a table's classes must be positive, not { $value }.
run-tabulates-qtable = { $name } is a QTABLE, which DEPART fills by itself. It needs no TABULATE.
run-negative-interval = The time interval is negative: { $value }.
run-negative-interval-hint = Keep the spread no larger than the mean. A normal distribution can go below zero, so wrap it in Abs.
run-negative-share = The probability is negative: { $value }.
run-dies-holding = The transact would be destroyed while it still holds the facility { $name }.
run-dies-holding-hint = Put a RELEASE or RETURN before this block.
run-not-owner = The transact does not hold the facility { $name }.
run-not-owner-hint = Only the transact that seized or preempted a facility can give it up. Check the name and the path to this block.
run-preempts-itself = The transact already owns the facility { $name }, and cannot preempt itself.
run-above-capacity = The transact asks for { $units } of the storage { $name }, whose capacity is { $capacity }.
run-above-capacity-hint = Raise the capacity, or ask for less.
run-storage-underflow = The transact gives back { $units } to the storage { $name }, but the amount in use is { $used }.
run-storage-underflow-hint = Each LEAVE needs an earlier ENTER of the same storage and amount.
run-queue-underflow = The transact takes { $units } from the queue { $name }, which holds { $content }.
run-queue-underflow-hint = Each DEPART needs an earlier QUEUE with the same name.
run-partner-not-match = Block { $block } is not a MATCH.
run-cannot-execute = EXECUTE cannot carry out a block { $verb }.
run-not-integrated = Operand A must be a user variable that has an INTEGRATE command.
run-tolerance = Integration cannot reach the required accuracy with any step.
run-command-outside-experiment = DoCommand works only in an experiment started by CONDUCT, and in the procedures that it calls.
run-bad-command = DoCommand cannot carry out “{ $text }”. { $reason }
run-experiment-in-progress = An experiment is running. Wait for its end, or stop it with HALT.
run-cannot-include = INCLUDE works only in the model's own text.
run-cannot-be-manual = This { $verb } works only as a block of the model.
run-nobody-is-ready = No transact is ready to move, so none can go through this block.
run-manual-refused = The block refused the transact.

## Looking at a run

look-unknown-name = The model has no name { $name }.
look-would-change = This expression would change the run: it draws a random number, assigns a value or uses a file.
look-takes-too-long = This expression takes too long to be watched.

## The journal

journal-trace = Transact { $transact } enters block { $block } from block { $from }, clock { $clock }.
journal-stop = Stopped before transact { $transact } enters block { $block }, clock { $clock }.
anova-needs-matrix = The first argument of ANOVA must be the name of a matrix.
anova-bad-dimension = ANOVA looks for the replicates in dimension { $dimension }, but the matrix has only { $count }.
anova-too-few = The matrix holds too few results to estimate the error. Add replicates, or lower the order of interactions.
anova-too-large = The matrix is too large to analyse with results missing from it.
anova-effect = ANOVA { $factors }: sum of squares { $squares }, degrees of freedom { $freedom }, mean square { $mean }, F { $f }, critical F (5%) { $critical }
anova-error = ANOVA error: sum of squares { $squares }, degrees of freedom { $freedom }, mean square { $mean }
anova-total = ANOVA total: sum of squares { $squares }, degrees of freedom { $freedom }
anova-level = Level { $levels }: count { $count }, mean { $mean }, minimum { $minimum }, maximum { $maximum }, 95% interval { $low } to { $high }
