## Distributions

random-bad-argument = In { $call }, “{ $argument }” is { $value }, but it { $rule }.
random-must-be-positive = must be greater than 0
random-must-not-be-negative = must not be negative
random-must-be-fraction = must be from 0 to 1
random-must-be-finite = must be finite
random-must-reach-minimum = must not be less than the minimum
random-must-be-nearer = must be within 4 billion of the minimum
random-must-lie-between = must lie between the minimum and the maximum. The mode comes last

## Opening and saving. The reasons follow a colon.

file-cannot-open = Cannot open { $file }: { $reason }
file-cannot-write = Cannot write { $file }: { $reason }
system-not-found = there is no such file or folder
system-no-permission = it or its folder is read-only, or permission is denied
system-disk-full = the disk is full
system-is-folder = it is a folder
system-other = { $error }
file-too-large = it is larger than the limit of { $limit } MiB
file-listing-too-large = its listing is longer than the limit of { $limit } MiB
file-too-many-lines = it has more lines than the limit of { $limit }
file-is-not-text = it is neither text nor a GPSS model. If it is a Word or PDF document, copy the listing out of it and save it as UTF-8 text
file-is-report = it is a simulation report, not a model. Open the model that it came from, usually a .gps file
file-is-simulation = it is a saved GPSS World simulation, which holds no model. Open the model that it came from, usually a .gps file
file-is-gpss-h = it is a GPSS/H listing (line { $line } has “{ $sign }”). GPSS/H moves transacts by other rules than GPSS World, so the results would be wrong. Rewrite it for GPSS World first
file-rtf-cut-short = it is damaged or cut short: the model's text in it has no end
file-rtf-too-deep = its RTF is nested deeper than the limit of { $limit } levels
file-ron-too-deep = it is nested deeper than the limit of { $limit } levels
file-damaged = it is damaged at line { $line } ({ $reason })
file-diagram-of-later-version = it is a diagram of format version { $version }, which needs a later release of GPSS Canvas
file-diagram-unknown-word = it is damaged: the statement with id { $id } has the unknown word “{ $word }”
file-diagram-unread-line = This line was saved as one that could not be read. Retype it in the listing
file-program-of-other-release = this program was exported by release { $release }, and this is { $ours }. Export it again from its model

## What a model may read and write

folder-unsaved = The model uses the file “{ $file }”, but has no folder yet. Save the model first
folder-outside = The file “{ $file }” is outside the model's folder. Move it there or, if you trust the model, allow its folder: in the File menu, or with --allow "{ $folder }"
folder-hidden = A model may not use the hidden file “{ $file }”. Choose a name that does not start with a dot
folder-not-a-file = “{ $file }” is a folder or a device, not a file
folder-not-data = A model may write only data, and “{ $file }” could be a program or a model. Use one of these extensions: { $extensions }
folder-would-replace = A model may not replace “{ $file }”, which holds a model, a program or something else that is not data. Choose another name

## The command line

cli-error = error
cli-warning = warning
cli-hint = hint
cli-standard-output = standard output
cli-more-problems = Problems not shown: { $count }
cli-checked = { $file }: { $errors ->
        [0] no errors
        [one] 1 error
       *[other] { $errors } errors
    }, { $warnings ->
        [0] no warnings
        [one] 1 warning
       *[other] { $warnings } warnings
    }
cli-no-blocks = { $file } has no blocks, so there is nothing to run
cli-no-start = { $file } has no START, so there is nothing to run
cli-no-start-hint = Add --command "START 100", where 100 is the termination count
cli-no-conduct-hint = Add --command "CONDUCT { $call }" to run its experiment, or --command "START 100" for one run
cli-program-has-no-model = { $file } is an exported program, which can only be run as it is. Use the model that it came from
cli-interrupted = Interrupted at clock { $clock }. Block entries so far: { $entries }; transacts in the model: { $transacts }; termination count left: { $count }.
cli-export-interrupted = Interrupted. Nothing was written.
cli-exported-with-errors = { $file } has errors and is exported with them. “gpss check” lists them
cli-needs-output = This form is not text. Name a file with -o OUT, or ask for standard output with -o -
cli-output-is-the-model = The export would replace the model itself. Give -o another name
cli-form-is-not-gif = --from, --until, --seconds, --speed and --scale go only with --to gif
cli-form-has-no-run = --command and --set change a run, so they go only with --to program, gif or docx

## gpss --help

help-heading-usage = Usage:
help-heading-commands = Commands:
help-heading-arguments = Arguments:
help-heading-options = Options:
help-heading-examples = Examples:
help-gpss = Runs, checks and converts GPSS World models
help-gpss-examples =
    gpss run shop.gps
    gpss run shop.gps --command "START 100" --set Tellers=3
    gpss check shop.gps
    gpss export shop.gps --to pdf -o shop.pdf
    gpss sweep shop.gps --vary Tellers=1..5 --watch 'QT$Line'
help-run = Run a model and print the standard report
help-run-examples =
    gpss run shop.gps
    gpss run shop.gps --command "START 100"
    gpss run shop.gps --set Tellers=3 --seed 7 --format json
help-check = List the errors and warnings of models without running them
help-check-examples = gpss check shop.gps bank.txt
help-export = Write a model as a listing, a diagram, a picture or a Word document
help-export-examples =
    gpss export shop.gpsd --to listing
    gpss export shop.gpsd --to world -o shop.gps
    gpss export shop.gps --to pdf --theme print -o shop.pdf
    gpss export shop.gps --to gif --from 100 --until 160 -o shop.gif
help-completions = Print a script that completes gpss commands in a shell
help-completions-examples =
    gpss completions bash > ~/.local/share/bash-completion/completions/gpss
    gpss completions powershell >> $PROFILE
help-shell = bash, zsh, fish, powershell or elvish
help-help = Show this help
help-version = Show the version
help-lang = Language of messages: en or ru (default: the system's)
help-file = A listing, GPSS World file, diagram or program; - is standard input
help-files = { help-file }
help-command = Add a command after the model's own, such as "START 100"
help-set = Replace the value of an EQU or the capacity of a STORAGE
help-allow = Let INCLUDE and data streams reach this folder too
help-seed = Use independent random streams, different for each N (default: GPSS World's)
help-format = text (default), json or csv
help-to = listing, world, diagram, program, svg, png, pdf, gif or docx
help-output = The file to write (default for text forms: standard output)
help-theme = Colours of a picture: light (default), dark, or print for black on white
help-from = GIF: the model time at which it begins (default: 0)
help-until = GIF: the model time at which it ends
help-seconds = GIF: its greatest length in seconds (default: 20)
help-speed = GIF: block entries shown in a second (default: 6)
help-scale = GIF: its size, where 1 is the editor at 100% (default: 1)
