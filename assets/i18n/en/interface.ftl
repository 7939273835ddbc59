## Commands

action-new = New
action-open = Open…
action-save = Save
action-save-as = Save as…
action-allow-folder = Allow a folder for INCLUDE and data…
action-quit = Quit
action-export-listing = Export the listing…
action-export-world = Export for GPSS World…
action-export-program = Export the compiled program…
action-export-picture = Export the diagram as a picture…
action-copy-picture = Copy the diagram as a picture
action-export-animation = Export a GIF animation…
action-export-document = Export a Word document…
action-undo = Undo
action-redo = Redo
action-cut = Cut
action-copy = Copy
action-paste = Paste
action-duplicate = Duplicate
action-delete = Delete
action-delete-leaving-gap = Delete and leave a gap
action-select-all = Select all
action-quick-add = Add a block…
action-edit-in-place = Edit operands
action-connect = Wire to a block…
action-rename = Rename everywhere…
action-tidy = Tidy
action-find = Find…
action-zoom-to-fit = Fit the diagram
action-zoom-in = Zoom in
action-zoom-out = Zoom out
action-zoom-reset = Actual size
action-toggle-palette = Palette
action-toggle-side-panel = Side panel
action-toggle-bottom-panel = Bottom panel
action-toggle-minimap = Minimap
action-show-inspector = Inspector
action-show-definitions = Definitions
action-show-listing = Listing
action-show-plots = Plots
action-show-report = Report
action-show-chains = Events chains
action-show-watches = Watches
action-show-problems = Problems
action-show-journal = Journal
action-theme-system = System theme
action-theme-light = Light theme
action-theme-dark = Dark theme
action-language-english = English
action-language-russian = Русский
action-interface-larger = Larger interface
action-interface-smaller = Smaller interface
action-interface-reset = Normal interface size
action-run = Run or pause
action-run-to-end = Run to the end
action-step = Step one block
action-step-back = Back one block
action-step-transact = Step to the next transact
action-step-transact-back = Back to the previous transact
action-step-clock = Step to the next clock change
action-step-clock-back = Back to the previous clock change
action-reset = Reset the run
action-faster = Faster
action-slower = Slower
action-toggle-breakpoint = Toggle breakpoint
action-add-bookmark = Bookmark this moment
action-present = Presentation
action-experiment = Experiment…
action-search-commands = Search commands…
action-block-help = Block help
action-show-keys = Keys and gestures
action-about = About GPSS Canvas
action-reveal-selection = Show on the diagram
action-export-report-text = Export the report as text…
action-export-report-csv = Export the report as CSV…
action-export-report-json = Export the report as JSON…
action-recover-work = Recover unsaved work…

## Start-up

ui-usage = Usage: gpss-canvas [FILE]
    Opens a diagram (.gpsd) or a listing (.gps, .gpss, .txt) in the editor.
    To run a model with no window, see: gpss --help
ui-no-display = GPSS Canvas cannot open a window: { $error }
    Start it from a desktop session, or run the model with no window: gpss run FILE
ui-no-graphics = GPSS Canvas found no graphics driver that it can use. Update the driver, or run the model with no window: gpss run FILE
    wgpu: { $first }
    OpenGL: { $second }

## The frame

ui-menu-file = File
ui-menu-edit = Edit
ui-menu-view = View
ui-menu-run = Simulation
ui-menu-help = Help
ui-menu-recent = Recent files
ui-menu-examples = Examples
ui-experiment-hint = Experiment: compare variants of the model over many runs
ui-ok = OK
ui-cancel = Cancel
ui-close = Close
ui-done = Done
ui-dismiss = Dismiss
ui-untitled = Untitled
ui-listing-text = Listing text
ui-no-problems = No problems found.
ui-more-problems = …and { $count } more.
ui-search-prompt = Type a command or an example
ui-search-example = Example: { $name }
ui-search-nothing = Nothing matches.

## Files

ui-open-title = Open a model
ui-save-title = Save the diagram
ui-allow-title = Allow the model to use a folder
ui-path = Path
ui-path-waiting = Choose in the system's dialog.
ui-path-no-dialog = This system offers no file dialog. Type or paste the path.
ui-replace = Replace
ui-replace-title = Replace the file?
ui-replace-question = { $file } already exists.
ui-unsaved-title = Save your changes?
ui-unsaved-question = “{ $name }” has changes that are not saved.
ui-do-not-save = Don’t save
ui-changed-title = The file has changed
ui-changed-question = { $file } was changed by another program or window since you opened or saved it. Replacing it loses those changes.
ui-saved = Saved { $file }
ui-save-failed = Not saved; the file on disk is as it was. { $reason }
ui-save-over-listing = { $file } is the listing that you opened, and a diagram may not replace it. Choose another name.
ui-open-program = { $file } is a compiled program, which cannot be edited. Open the model that it was made from, or run it with “gpss run”.
ui-exported = Exported { $file }
ui-export-lost = The export to { $file } stopped unexpectedly. Nothing was written.
ui-allowed = Until it is closed, this model may use files in { $folder }
ui-not-a-folder = { $folder } is not a folder.
ui-recovery-title = Unsaved work was found
ui-recovery-text = GPSS Canvas ended before these changes were saved.
ui-recovery-restore = Restore
ui-recovery-discard = Discard
ui-recovery-later = Decide later
ui-recovery-none = There is no unsaved work to recover.
ui-recovery-failed = No recovery copy can be kept, so save often: { $error }

## The inspector

ui-inspector-empty = Drag a block or a pattern in from the palette, or double-click the canvas and type.
ui-inspector-unselected = Select a block to see its operands.
ui-inspector-several = Statements selected: { $count }
ui-required = required
ui-label = Label
ui-name = Name
ui-name-of = Name of the { $verb }
ui-label-hint = Changing it renames every use.
ui-comment = Comment
ui-comment-hint = Shown beside the block and in the listing.
ui-comment-summary = not part of the run
ui-segment-title = Segment title
ui-segment-title-hint = The heading of this block’s segment: the comment line above its first block.
ui-unread-line = Unread line
ui-unread-line-summary = kept as typed
ui-edit-in-listing = Edit this line in the listing.
ui-operator = Operator
ui-no-operator = none
ui-transfer-mode = Kind of transfer
ui-surplus-operand = Surplus operand
ui-surplus-operand-hint = This statement has no such operand. Clear the field.
ui-rename-title = Rename everywhere
ui-rename = Rename
ui-new-name = New name
ui-rename-uses = { $count ->
    [one] Used in { $count } statement.
    *[other] Used in { $count } statements.
    }

## Definitions

ui-add-definition = Add a definition
ui-add-command = Add a command
ui-remove = Remove { $name }
ui-run-commands = Run length
ui-start-hint = The run ends when TERMINATE blocks have counted up to the number after START.
ui-no-start = There is no START yet, so the length of the run is not set.
ui-procedures = PLUS procedures
ui-procedure-summary = a PLUS procedure
ui-procedure-title = PLUS procedure
ui-procedure-text = Procedure text
ui-edit-procedure = Edit the procedure…
ui-on-line = Line { $line }: { $problem }
ui-edit-points = Edit the points…
ui-points = { $count ->
    [one] { $count } point
    *[other] { $count } points
    }
ui-add-point = Add a point
ui-remove-point = Remove point { $number }
ui-function-type = Type
ui-function-c = continuous
ui-function-d = discrete
ui-function-e = discrete, of expressions
ui-function-l = list
ui-function-m = list of expressions
ui-function-plot = Plot of the function
ui-function-paste-hint = Paste two columns from a spreadsheet to replace the points, or paste one column into a cell.
ui-function-paste-refused = Nothing was pasted: points need two full columns, x and y, or one column pasted into a cell.

## Help

ui-about = Draw GPSS models, watch them run, and open the files of GPSS World.
    
    Free software under the MIT licence. The fonts are Inter and JetBrains Mono (SIL Open Font License); the icons are Phosphor (MIT).
ui-help-find = Find a topic
ui-help-commands = Commands
ui-help-operands = Operands
ui-help-operators = Operators
ui-help-default = { $name } ({ $default } if empty)
ui-help-required = { $name } (required)
ui-gesture-add = Add a block
ui-gesture-add-how = Drag it from the palette
ui-gesture-type = Add by typing
ui-gesture-type-how = Double-click the canvas and type, such as adv 16,4
ui-gesture-wire = Wire two blocks
ui-gesture-wire-how = Drag from a port to a block
ui-gesture-splice = Insert between blocks
ui-gesture-splice-how = Drop a block on a wire
ui-gesture-cut = Cut a wire
ui-gesture-cut-how = Alt+click it
ui-gesture-edit = Edit in place
ui-gesture-edit-how = Enter or double-click; Tab goes to the next operand
ui-gesture-select = Select
ui-gesture-select-how = Click, Shift+click or drag a box; the arrows nudge
ui-gesture-pan = Move the view
ui-gesture-pan-how = Drag with the middle button or with Space held
ui-gesture-zoom = Zoom
ui-gesture-zoom-how = Wheel or pinch
ui-gesture-cancel = Cancel a gesture
ui-gesture-cancel-how = Esc
ui-paste-too-large = Nothing was pasted, or the model’s file would no longer open: { $reason }.
ui-lower-panel = Make the panel lower
ui-raise-panel = Make the panel taller
ui-recovery-more = The other copies are kept: see “Recover unsaved work” in the File menu.
