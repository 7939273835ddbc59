## Faults of a plan

values-missing = give its values, such as 1,2,5 or 1..5
values-not-a-number = “{ $text }” is not a number; write values as 1,2,5 or 0.5..2:0.25
values-bad-range = a range goes upward by a positive step, as in 0.5..2:0.25
values-repeated = the value { $value } is given twice
values-not-whole = { $value } is not a whole number
response-not-a-number = its value is not a number, or is too large to average
factor-gone = A number that the experiment varies is no longer in the model. Remove that factor.
factor-repeated = it is varied twice
factor-at-fault = Factor { $factor }: { $cause }
response-at-fault = Response { $response }: { $cause }
response-not-in-report = the report has no such figure
experiment-no-responses = Nothing is measured. Add a response, such as QT$Line.
experiment-no-replications = Each variant needs at least one run.
experiment-bad-precision = The precision must be more than 0%.
experiment-bad-warm-up = The warm-up must be longer than 0.
experiment-bad-quantity = The objective or a constraint is about a factor or response that the experiment does not have.
experiment-too-many-variants = An experiment can have at most { $limit } variants.
experiment-too-many-runs = An experiment can make at most { $limit } runs.
experiment-too-many-responses = An experiment can have at most { $limit } responses.
experiment-needs-start = The model has no run length. Add a START, such as START 100.
experiment-no-threads = The runs could not be started: { $cause }
experiment-run-failed = run { $run } (seed { $seed }): { $cause }
experiment-run-halted = The run was halted by HALT, STEP or STOP before its end.
experiment-run-cancelled = Cancelled.
experiment-run-shorter-than-warm-up = The run ended at about { $clock }, before the warm-up did.

## What can be varied and measured

vary-capacity = capacity
vary-value = value
vary-run-length = run length
vary-point = point of the function
vary-argument-locate = shift
vary-argument-mean = mean
vary-argument-min = minimum
vary-argument-max = maximum
vary-argument-deviation = standard deviation
vary-argument-mode = mode
vary-argument-scale = scale
vary-argument-shape = shape
vary-argument-trials = trials
vary-argument-probability = probability
vary-argument-successes = successes
figure-wait = Mean time in { $name }
figure-length = Mean length of { $name }
figure-longest = Greatest length of { $name }
figure-real-wait = Mean time in { $name } of those who waited
figure-entries = Entries into { $name }
figure-zero-entries = Entries into { $name } with no wait
figure-utilization = Utilization of { $name }
figure-time = Mean time of use of { $name }
figure-delayed = Waiting for { $name } at the end
figure-content = Mean units in use in { $name }
figure-most = Most units in use in { $name }
figure-mean = Mean of { $name }
figure-deviation = Standard deviation of { $name }
figure-value = Value of { $name } at the end

## Results

verdict-best = Best: { $variant }.
verdict-best-with = Best: { $variant }, with { $figures }.
verdict-none = No variant keeps to the limits. Try a wider range of values.
verdict-clear = It is clearly better than the runner-up, { $variant }.
verdict-close = The runner-up, { $variant }, cannot be told apart from it. More runs may settle it.
verdict-tie = { $variant } is just as good by { $quantity }.
verdict-doubtful = Its interval reaches past the limit { $constraint }, so it may not truly keep to it.
verdict-near-miss = { $variant } would be better, and misses the limits by less than its interval.
method-size = Variants: { $variants }. Runs in all: { $runs }. The runs of a variant have independent random streams, and every variant has the same ones.
method-warm-up-count = Each run follows a warm-up of START { $count } and a RESET.
method-warm-up-time = The statistics of each run are reset at time { $time }.
method-precision = Runs were added until each interval was within { $percent }% of its mean, up to { $most } for a variant.
method-least = The best variant is the one with the least { $quantity }.
method-greatest = The best variant is the one with the greatest { $quantity }.
method-constraints = Limits: { $list }.
trouble-cancelled = The experiment was cancelled. These are the variants that were complete.
trouble-imprecise = Variants that did not reach the precision in the runs allowed: { $count }.
trouble-variant = { $variant } failed: { $cause }
trouble-more = …and { $count } more.
remark-best = best
remark-infeasible = outside the limits
remark-imprecise = not precise enough
remark-failed = failed
remark-cancelled = cancelled
sheet-results = Means with { $percent }% confidence intervals
sheet-runs = Runs
sheet-formula = Formula
sheet-remark = Remark
sheet-anova = Analysis of variance of { $response }
anova-sheet-source = Source
anova-sheet-squares = Sum of squares
anova-sheet-freedom = df
anova-sheet-mean-square = Mean square
anova-sheet-f = F
anova-sheet-critical = Critical F
anova-sheet-p = p
anova-sheet-matters = Matters
anova-sheet-yes = yes
anova-sheet-no = not shown
anova-sheet-blocks = Replications
anova-sheet-error = Error
anova-sheet-total = Total
anova-sheet-note = A factor matters if its F is above the critical F for 5%. A × B means that the effect of one depends on the other. Variants share their random numbers, so the difference between replications is kept out of the error.
anova-needs-runs = Analysis of variance needs two or more variants, each with two or more runs.
anova-too-ragged = Too many variants are missing from this large grid for an analysis of variance.
chart-simulated = Simulation, with its 95% interval
chart-formula = Formula for a long run: { $system }
chart-table = { $name }: mean { $mean }, standard deviation { $deviation }
chart-frequency = Frequency
chart-time = Model time
chart-content = Content
chart-queues = Lengths of queues and user chains
chart-storages = Units in use in storages

## The experiment dialog

lab-title = Experiment
lab-vary-step = 1. What to vary
lab-vary-hint = Nothing yet: the model will just be run several times.
lab-add-factor = Add a factor
lab-vary = Vary { $value }: { $meaning }…
lab-vary-menu = Vary
lab-nothing-to-vary = The model has no numbers yet.
lab-more-to-vary = Right-click any other number in the model to vary it.
lab-values-of = Values of { $factor }
lab-values-hint = 1,2,5 or 1..5 or 0.5..2:0.25
lab-factor-gone = (removed from the model)
lab-measure-step = 2. What to measure
lab-add-response = Add a response
lab-response = Response { $number }
lab-response-hint = An SNA or expression, such as QT$Line
lab-own-expression = An expression of my own
lab-choose-step = 3. What is best (optional)
lab-choose-hint = Add a factor or a response first.
lab-objective = Objective
lab-objective-quantity = Quantity to judge by
lab-no-objective = No objective
lab-least = Least
lab-greatest = Greatest
lab-add-constraint = Add a limit
lab-constraint-quantity = Quantity of limit { $number }
lab-constraint-bound = Kind of limit { $number }
lab-constraint-limit = Limit { $number }
lab-at-most = at most
lab-at-least = at least
lab-remove = Remove { $what }
lab-runs-step = 4. How to run
lab-replications = Runs of each variant
lab-replications-hint = Each run has its own random numbers. More runs give narrower intervals.
lab-precision = Go on until precise
lab-precision-hint = Adds runs to a variant until each interval is this close to its mean.
lab-percent = Precision in percent
lab-most-replications = but no more runs than
lab-warm-up = Warm up
lab-warm-up-hint = A model starts empty, which makes its waits look short. A warm-up leaves that start out of the statistics.
lab-warm-up-length = Length of the warm-up
lab-warm-up-unit = Unit of the warm-up
lab-warm-up-count = START counts
lab-warm-up-time = time units
lab-seed = Random seed
lab-size = Variants: { $variants }, runs: { $runs }
lab-run = Run the experiment
lab-progress = { $done } of { $planned } runs
lab-time-left = { $progress }, about { $time } left
lab-seconds = { $count } s
lab-minutes = { $count } min
lab-lost = The work ended without a result.
lab-no-results = Choose what to vary and what to measure, then run the experiment.
lab-stale = The model or the plan has changed since these results. Run the experiment again.
lab-show-fault = Show in the model
lab-tab-plot = Plot
lab-tab-table = Table
lab-tab-anova = ANOVA
lab-shown-response = Response to show
lab-across = Across
lab-lines = Lines
lab-heat-map = Heat map
lab-logarithmic = Logarithmic scale
lab-by = For each
lab-export-table = Table as CSV…
lab-export-document = Word document…

## The report tab

report-tab-empty = The report appears here when a run ends.
report-tab-summary = Summary
report-tab-histograms = Histograms
report-tab-text = Classic text
report-tab-copy = Copy the text
report-tab-copied = The report is on the clipboard.
report-tab-text-cut = This is only the beginning of the report. Export it to get all of it.
report-tab-sort = Click to sort.
report-tab-reveal = Click to show it on the diagram.
report-tab-busiest = Busiest: { $name }, utilization { $figure }
report-tab-longest-wait = Longest mean wait: { $name }, { $figure }
report-tab-measure = Measure in an experiment

## Export

export-menu = Export
export-picture-title = Export a picture
export-picture-command = Picture…
export-copy-picture = Copy the picture
export-picture-copied = The picture is on the clipboard.
export-format = Format
export-colours = Colours
export-colour = Colour
export-dark = Colour on dark
export-black-on-white = Black on white
export-as-png = PNG, for slides and documents
export-as-svg = SVG, which stays sharp at any size
export-as-pdf = PDF on A4 pages, for printing
export-go = Export…
export-needs-program = The model has errors, so it has no program to export. See Problems.
export-word-title = Export a Word document
export-word-contents = The diagram, the entities, the listing, the report, histograms, plots and the experiment, all from the model as it is now.
export-word-working = Running the model and writing the document…

## The Word document

word-failed = The Word file could not be made: { $cause }
word-title = Simulation model “{ $name }”
word-diagram = Block diagram
word-diagram-part = Block diagram, part { $part } of { $parts }
word-entities = Entities of the model
word-entity-name = Name
word-entity-kind = Kind
word-entity-definition = Definition
word-entity-blocks = Used in blocks
word-entity-comment = Comment
word-listing = Listing
word-listing-changes = Run with: { $changes }
word-report = Report
word-report-number = Report { $number }
word-reports-cut = Only the last { $count } reports are shown.
word-rows-cut = Only the first { $shown } of { $count } rows are shown.
word-charts-cut = Only the first { $shown } of { $count } histograms are shown.
word-lines-cut = Only { $shown } of the { $count } queues, user chains and storages are plotted.
word-troubles-cut = Only the first { $shown } of { $count } problems are shown.
word-histograms = Histograms
word-histogram = Histogram of { $name }
word-plots = Plots
word-experiment = Experiment
word-figure = Figure { $number }. { $caption }
word-table = Table { $number }. { $caption }
word-no-report = The document has no report. { $cause }
word-no-experiment = The document has no results of the experiment. { $cause }

## gpss sweep

sweep-bad-constraint = Cannot read the limit “{ $text }”. Write it as "QT$Line<=2" or "X$Profit>=100".
sweep-nothing-watched = Nothing is measured. Add --watch, as in --watch 'QT$Line'.
sweep-interrupted = Interrupted with { $done } of { $planned } variants complete.
help-sweep = Run variants of a model several times each and compare them
help-sweep-examples =
    gpss sweep bank.gps --vary Tellers=2..6 --watch 'QT$Line' --replications 20
    gpss sweep bank.gps --vary Tellers=2..6 --vary Gap=1..2:0.25 --watch 'QT$Line' --format csv
    gpss sweep bank.gps --vary Tellers=2..6 --least Tellers --limit 'QT$Line<=1'
    gpss sweep bank.gpsd
help-sweep-vary = Vary an EQU, a STORAGE or START over 1,2,5 or 1..5 or 0.5..2:0.25
help-sweep-replications = Runs of each variant (default: the saved experiment's, or 10)
help-sweep-watch = An SNA or expression to read at the end of each run
help-sweep-warm_up = Put START COUNT,NP and RESET before the run
help-sweep-warm_up_time = Reset the statistics when the clock reaches TIME
help-sweep-precision = Add runs until each half-width is within this percentage of its mean
help-sweep-most_replications = The most runs of a variant with --precision (default: 200)
help-sweep-least = Pick the variant with the least value of this factor or expression
help-sweep-greatest = Pick the variant with the greatest value of this factor or expression
help-sweep-limit = Pick only among variants that keep to EXPR<=N or EXPR>=N
help-sweep-seed = Another family of random streams for each N (default: 1)
help-sweep-threads = How many threads to use (default: one for each core)
