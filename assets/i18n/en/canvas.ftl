## The palette

palette-search = Find a block
palette-patterns = Patterns
palette-more = { $family }: more
palette-nothing = No block or pattern matches
palette-how = Drag it to the canvas, or click to add it after the selected block.
palette-block-name = Add { $name }
palette-pattern-name = Add pattern: { $name }

pattern-server = Server
pattern-server-summary = with its queue
pattern-multi-channel = Multi-channel server
pattern-multi-channel-summary = a storage with its queue
pattern-timer = Timer
pattern-timer-summary = ends the run on time
pattern-waiting-room = Waiting room
pattern-waiting-room-summary = turns away when full
pattern-user-chain = User chain
pattern-user-chain-summary = shortest job first
pattern-try-else-park = Try, else park
pattern-try-else-park-summary = park only if refused
pattern-breakdown = Breakdown
pattern-breakdown-summary = a facility fails and is repaired
pattern-fork-join = Fork and join
pattern-fork-join-summary = two jobs side by side

## The canvas

canvas-name = Canvas
canvas-minimap = Minimap
canvas-zoom = Zoom { $percent }%
canvas-block-name = Block { $number }: { $text }
canvas-port-name = { $port } of block { $number }
canvas-port-down = Next block
canvas-port-side = Exit { $letter }
canvas-port-hint = Drag to a block to wire it
canvas-add-title = Double-click to add a title
canvas-title = Segment title
canvas-problems-name = Problems of block { $number }

canvas-empty-title = Start your model here
canvas-empty-drag = Drag a block from the palette, or double-click and type a line such as
canvas-empty-paste = You can also paste a GPSS listing, or drop a file on the window.
canvas-empty-add = Add a block
canvas-empty-starter = Start with one server

canvas-quick-add = Block or line to add
canvas-quick-add-hint = A block, or a line: adv 16,4
canvas-quick-add-none = No such block. After a label, type its block.
canvas-added-command = Added to the definitions: { $text }

canvas-field-operator = Operator
canvas-field-operand = Operand { $letter }
canvas-edit-keys = Tab next · ↓ suggestions · Enter done · Esc cancel
canvas-unknown-operator = Choose one of: { $operators }
canvas-not-operands = These operands would be read as another statement.
canvas-label-in-use = The label { $name } is in use, so it cannot be removed.

canvas-connect = Block to wire to
canvas-connect-port = Exit to wire
canvas-connect-hint = Type a label, verb or number
canvas-no-exit = This block has no exit to wire.
canvas-no-entry = Nothing can enter a GENERATE block.
canvas-no-partner = The partner of a MATCH must be another MATCH.

canvas-find = Find on the canvas
canvas-find-hint = A name, verb or comment
canvas-find-count = { $nth } of { $count }
canvas-find-none = No match
canvas-find-next = Next match
canvas-find-previous = Previous match
canvas-find-close = Close the search

canvas-add-here = Add a block here…
canvas-insert-here = Insert a block…
canvas-cut-wire = Cut the wire
canvas-edit-comment = Edit the comment
canvas-edit-title = Edit the segment title
canvas-find-uses = Find uses of { $name }
canvas-select-segment = Select the segment

canvas-paste-not-gpss = The clipboard holds no GPSS statement.
canvas-clipboard = The clipboard
canvas-too-many = Nothing was added: the model would have more than { $limit } statements.
