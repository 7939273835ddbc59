## Controls

run-run = Run
run-pause = Pause
run-back = Back
run-step = Step
run-to-end = To the end
run-reset = Reset
run-more = More steps, and colours
run-speed = Speed
run-clock = Clock
run-timeline = Timeline
run-full-speed = Full speed
run-blocks-a-second =
    { $count ->
        [one] { $count } block a second
       *[other] { $count } blocks a second
    }
run-colour-by = Colour transacts by
run-colour-standing = What they are doing
run-colour-origin = Origin
run-colour-priority = Priority
run-colour-family = Family
run-colour-parameter = Parameter
run-parameter-name = Parameter name or number
run-remove = Remove { $name }
run-has-errors = The model has errors, so it cannot run. They are listed under Problems.
run-lost = The run ended unexpectedly. The model is unharmed.
run-busy = The run is busy. Pause it first.
run-working = The run is at work. Pause interrupts it.
run-leave-presentation = Leave

## A model with no START

run-count-title = How long should it run?
run-count-text = The model has no START. Each TERMINATE takes its operand off this count, and the run ends at zero. With a timer segment the count is usually 1.
run-count = Termination count
run-count-needed = Type a whole number, 1 or more.
run-count-keep = Add this START to the model
run-count-start = Start

## On the canvas

run-standing-moving = moving
run-standing-advancing = passing time
run-standing-blocked = blocked
run-standing-waiting = waiting
run-standing-parked = parked
run-standing-assembling = waiting for family
run-standing-preempted = preempted
run-token = Transact { $number }, { $standing }
run-caption-next = next in { $time }
run-caption-left = { $time } left
run-caption-blocked = { $count } blocked
run-caption-blocked-by = { $count } blocked: { $reason }
run-caption-woken = { $count } woken to try again
run-caption-waiting = { $count } waiting
run-caption-parked = { $count } parked, { $order }
run-caption-parked-by = { $count } parked, by { $key }
run-caption-chains = { $count } parked on { $chains } chains
run-caption-assembling = { $count } waiting for family
run-gauge-queue = { $count } in the queue
run-gauge-queues = queues: { $lengths }
run-gauge-idle = idle
run-gauge-held = held by { $owner }
run-gauge-unavailable = unavailable
run-gauge-units = { $used } of { $capacity } in use
run-gauge-load = { $state } · load { $percent }%
run-gauge-set = set
run-gauge-reset = reset

## The selected transact

run-transact = Transact { $number }
run-transact-gone = It is not in the model at this moment.
run-deselect = Close the transact
run-follow = Follow it with the camera
run-break-on-transact = Pause whenever it moves
run-why = Why is it waiting?
run-why-moving = It is on the move
run-could-free = Could free it
run-due-there = transact { $transact } is due there at { $due }
run-attributes = Attributes
run-priority = Priority
run-family = Family
run-mark-time = Mark time
run-holds = Holds
run-holds-units = Has units of
run-in-queues = In queues
run-parameters = Parameters
run-recent-path = Recent path
run-error-stop = The run has stopped
run-circle = The circle of waits
run-circle-wait = waits at { $block } for transact { $next }. { $reason }

## Why is it waiting?

why-sentence = { $text }.
why-ready =
    { $ahead ->
        [0] It is about to try { $block }.
        [one] It will try { $block } at this same time, after one other transact.
       *[other] It will try { $block } at this same time, after { $ahead } other transacts.
    }
why-unborn = It arrives at { $block } in { $left }, at { $due }.
why-advancing = It is in { $block }: { $left } left, until { $due }.
why-test = { $left }, needs { $sign } { $right }
why-gate = { $block } needs { $needs }.
why-needs-used = the facility in use
why-needs-not-used = the facility idle
why-needs-interrupted = the facility preempted
why-needs-not-interrupted = the facility not preempted
why-needs-facility-available = the facility available
why-needs-facility-unavailable = the facility unavailable
why-needs-storage-empty = the storage empty
why-needs-storage-not-empty = a unit of the storage in use
why-needs-storage-full = the storage full
why-needs-storage-not-full = a unit of the storage free
why-needs-storage-available = the storage available
why-needs-storage-unavailable = the storage unavailable
why-needs-switch-set = the switch set
why-needs-switch-reset = the switch reset
why-needs-matched = a relative waiting at that MATCH
why-needs-not-matched = no relative waiting at that MATCH
why-transfer = Every way out of { $block } refuses it.
why-refused = { $block } refuses it.
why-woken = Something has changed, so it is about to try again.
why-unavailable = { $name } is unavailable
why-held = { $name } is held by transact { $owner }
why-idle = { $name } is idle
why-in-use = { $name } has { $used } of { $capacity } in use
why-set = { $name } is set
why-reset = { $name } is reset
why-length = { $name } holds { $count }
why-value = { $name } = { $value }
why-pending = Somebody is already preempted there, so a PREEMPT without PR waits.
why-storage = { $name }: needs { $needed }, { $free } free.
why-holders =
    { $count ->
        [one] Transact { $holders } is using it.
       *[other] Transacts { $holders } are using it.
    }
why-place = Waiting for { $waited }; number { $place } of { $count } in line.
why-ahead = Ahead of it: { $ahead }.
why-waited = Waiting for { $waited }.
why-parked = Parked on { $name }, number { $place } of { $count }.
why-by-key = Its key is { $key }; the lowest goes first.
why-by-priority = Its key is { $key }; the highest goes first.
why-fifo = It joined at the back (FIFO).
why-lifo = It joined at the front (LIFO).
why-match = It needs a relative from family { $family } at the MATCH labelled { $partner }.
why-family = { $block } needs { $missing } more from family { $family }.
why-no-relatives = It has no relative anywhere else in the model.
why-more-relatives = There are { $count } more elsewhere.
why-preempted = Preempted at { $name } by transact { $owner }.
why-interrupted = Interrupted at { $name }, which is unavailable.
why-remaining = It has { $left } left to serve when it resumes.
why-no-helper = No block of the model can free it.
why-itself = That is this very transact, so it waits for itself.
why-other-advancing = Transact { $transact } is in { $block } until { $due }.
why-other-moving = Transact { $transact } is about to try { $block }.
why-other-waiting = Transact { $transact } waits at { $block }.

## Plots

run-plots-empty = Run the model to see its queues and chains over time.
run-plots-none = Nothing is plotted. Add an SNA or an expression in the field above.
run-plot = Plot over time
run-add-plot = Add a plot: Q$Line
run-plot-blocked = blocked at { $block }
run-plot-waiting = waiting at { $block }
run-export-plot = Export the plot
run-export-csv = Values as CSV…
run-table = Table
run-table-mean = { $count } counted, mean { $mean }
run-histogram = Histogram of { $name }

## Events chains

run-chains-empty = Run or step the model to see its current and future events.
run-current-events = Current events: { $count }
run-future-events = Future events: { $count }
run-included = In included files: { $count }
run-column-transact = Transact
run-column-due = Due
run-column-in = In block
run-column-next = Next block

## Watches and breakpoints

run-watches = Watches
run-add-watch = Watch an SNA or expression
run-breakpoints = Breakpoints
run-breakpoints-empty = To pause at a block, select it and press F9.
run-breakpoint-kind = Kind of breakpoint
run-add-breakpoint = Add a breakpoint
run-on-condition = Condition
run-on-time = Time
run-on-transact = Transact
run-needs-time = Type a model time above 0.
run-needs-transact = Type the number of a transact.
run-when-block = a transact enters { $block }
run-when-transact = transact { $number } moves
run-when-time = the clock reaches { $time }
run-when-condition = { $condition } becomes true
run-paused-at = Breakpoint: { $breakpoint }.
run-select-for-breakpoint = Select a block to put a breakpoint on it.

## Journal

run-journal-empty = Answers to SHOW, traces and reports appear here.
run-command = A command, such as SHOW QA$Line, RESET or START 100
run-report-made = Report at time { $clock }
run-report-forgotten = A report, which is no longer kept.
run-lines-forgotten = Earlier lines that are no longer kept: { $count }.
run-halted = Halted. Run or CONTINUE goes on.
run-finished = Finished at time { $clock }.

## Bookmarks

run-bookmarks = Bookmarks
run-bookmark-title = Bookmark time { $time }
run-bookmark-name = Bookmark name
run-bookmark-default = Moment { $number }
run-bookmark-add = Add

## Animated GIF

film-title = Export a GIF animation
film-from = From model time
film-until = Until model time
film-end-time = End time
film-seconds = At most, seconds
film-scale = Scale
film-speed = Speed of the film
film-export = Export…
film-making = Making the GIF
film-bad-times = A film must begin at a model time of 0 or more, and end later than it begins.
film-bad-length = A film lasts more than 0 and at most { $most } seconds.
film-bad-speed = The speed and the scale of a film must be above 0.
film-after-the-end = The run ends at time { $end }, before the film would begin.
film-no-blocks = The model has no blocks to film.
film-too-large = The diagram is too large to be filmed: its blocks could not be made out.
film-cancelled = The GIF was cancelled, and nothing was written.
