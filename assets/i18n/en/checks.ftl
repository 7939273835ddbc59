## Warnings, each with its hint

check-unreached = { $count ->
    [one] No transact can reach this block.
   *[other] No transact can reach these { $count } blocks.
}
check-unreached-hint = Wire a block to it, or delete it.
check-no-generate = The model has no GENERATE, so it has no transacts.
check-no-generate-hint = Put a GENERATE above the first block.
check-facility-kept = A transact can end here while it still holds facility { $name }.
check-facility-kept-hint = That stops the run. Release { $name } on every way from its SEIZE.
check-storage-kept = A transact can end here without leaving storage { $name }.
check-storage-kept-hint = Its units stay taken for good. Put a LEAVE on this way too.
check-queue-kept = A transact can end here without departing queue { $name }.
check-queue-kept-hint = The queue goes on counting it. Put a DEPART on this way too.
check-seized-twice = A transact can come here while it already holds { $name }.
check-seized-twice-hint = It would wait for itself for ever. Release { $name } first.
check-facility-not-taken = No transact that comes here has seized { $name }.
check-facility-not-taken-hint = Only the transact that took a facility can release it. Check the name, or add a SEIZE.
check-storage-not-taken = No transact that comes here has entered storage { $name }.
check-storage-not-taken-hint = Leaving an empty storage stops the run. Check the name, or add an ENTER.
check-queue-not-taken = No transact that comes here has joined queue { $name }.
check-queue-not-taken-hint = Departing an empty queue stops the run. Check the name, or add a QUEUE.
check-facility-skipped = A transact can come here without holding { $name }.
check-facility-skipped-hint = That stops the run. Lead the way that skips the SEIZE past this block too.
check-storage-skipped = A transact can come here without having entered { $name }.
check-storage-skipped-hint = It would give back another's units. Lead the way that skips the ENTER past this block too.
check-queue-skipped = A transact can come here without having joined queue { $name }.
check-queue-skipped-hint = The queue's length would go wrong. Lead the way that skips the QUEUE past this block too.
check-above-capacity = This asks for { $units } units, and the capacity of { $name } is { $capacity }.
check-above-capacity-hint = That stops the run. Ask for fewer, or raise the capacity.
check-never-unlinked = Nothing unlinks user chain { $name }.
check-never-unlinked-hint = Transacts that park here stay for ever. Add an UNLINK { $name }.
check-all-parked = Every transact parks on { $name }, and none is left to unlink the others.
check-all-parked-hint = Operand C of LINK lets a transact go on when nobody is ahead of it.
check-never-linked = Nothing links transacts to user chain { $name }.
check-never-linked-hint = The chain is always empty. Check the name, or add a LINK { $name }.
check-link-storage = This LINK lets one transact at a time into { $name }, though it has room for more.
check-link-storage-hint = LINK goes by the chain's link indicator and does not try the ENTER, whatever course texts say. TRANSFER BOTH does try it.
check-link-shared = Other blocks use { $name } too, so this LINK can send a transact on while it is taken.
check-link-shared-hint = LINK goes by the chain's link indicator and does not try the SEIZE, whatever course texts say. TRANSFER BOTH does try it; then UNLINK wherever { $name } is freed.
check-first-never-refuses = The first choice is a { $block }, which never refuses, so the second is never taken.
check-first-never-refuses-hint = TRANSFER BOTH looks one block ahead only. Point it at the SEIZE or ENTER itself.
check-never-changes = Nothing changes { $kind } { $name }.
check-never-changes-hint = No { $block } block names it. Check the name, or add one.
check-waits-for-ever = Nothing that this condition reads can change while a transact waits.
check-waits-for-ever-hint = A transact that is refused once waits for ever. Wire the block's other exit.
check-parameter-unset = Parameter { $name } can be read here before it is set.
check-parameter-unset-hint = That stops the run. ASSIGN it on every way to this block.
check-parameter-in-generate = GENERATE cannot read parameter { $name }.
check-parameter-in-generate-hint = Its transact does not exist yet. Use a savevalue or an EQU.
check-never-ends = The run cannot end: no transact reaches a TERMINATE that counts.
check-never-ends-hint = Give a TERMINATE the operand 1, or add a timer.
check-too-few-transacts = START waits for a count of { $wanted }, and the transacts can make { $most } at most.
check-too-few-transacts-hint = Lower the count, or raise the limit in GENERATE's operand D.
check-zero-interval = This GENERATE makes transacts without end, and no time passes.
check-zero-interval-hint = Give it an interval above 0, or a limit in operand D.
check-timeless-loop = A transact goes round this loop for ever, and no time passes.
check-timeless-loop-hint = Put an ADVANCE in the loop, or give it a way out.
check-overloaded = { $name } is given at least { $percent }% of the work that it can do.
check-overloaded-hint = Its queue grows for as long as the model runs, so the mean wait depends on the run's length.
check-reserved = { $name } is a reserved word of GPSS.
check-reserved-hint = It runs here, but GPSS World will not take it as a name.
check-not-latin = The name { $name } is not in Latin letters.
check-not-latin-hint = It runs here, but GPSS World will not take it.
check-look-alike = { $name } is in Cyrillic letters, and only looks like { $twin }.
check-look-alike-hint = They are two different names. Retype it on the English layout.
check-sna-as-name = { $text } is an SNA, not a name.
check-sna-as-name-hint = Its value is taken as the entity's number. You probably mean { $meant }.
check-label-is-storage = { $name } is both a label and a storage.
check-label-is-storage-hint = A name has one value, so the storage gets this block's number.
check-no-value = { $name } is used as a number, and has no value.
check-no-value-hint = Give it one with EQU, or write an SNA such as X${ $name }. By itself it is a system number from 10000 up, or stops the run.
check-spread-above-mean = The spread { $spread } is greater than the mean { $mean }.
check-spread-above-mean-hint = A negative time stops the run. The time is mean ± spread: for 2 to 8, write 5,3.
check-unlink-by-value = { $text } here does not compare parameter { $name }.
check-unlink-by-value-hint = This operand names the parameter, so its value would be taken as another parameter's number. Write { $name }.
check-share-of-one = A share of 1 means one in a thousand.
check-share-of-one-hint = From 1 up, the share is in thousandths. Write 1000 for always, or .001.
check-decimal-comma = This is a share of 0 and block number { $digits }, not a share of 0.{ $digits }.
check-decimal-comma-hint = A comma parts operands. Write a fraction with a point.
check-grouped-digits = This number is read as { $read }, not as { $meant }.
check-grouped-digits-hint = Write a number with no blanks or commas between its digits: { $meant }.
check-label-as-share = { $name } is a label, but this operand is the share of transacts.
check-label-as-share-hint = Put a share or a mode such as BOTH before it, or only a comma to send them all there.
check-early-show = This SHOW is carried out before the run, though it stands below START.
check-early-show-hint = So it is in GPSS World. Give it as a command after the run, or put the value in a savevalue for the report.
check-precedence = { $written } is read as { $read }, and GPSS World may read it otherwise.
check-precedence-hint = Add parentheses.
check-did-you-mean = Did you mean { $name }?

## Fixes

fix-add = Add { $text }
fix-add-timer = Add a timer that ends the run at { $time }
fix-capacity = Raise the capacity to { $units }
fix-change-to = Change to { $text }
fix-count-here = Make it TERMINATE 1
fix-delete-blocks = { $count ->
    [one] Delete the block
   *[other] Delete the { $count } blocks
}
fix-drop-operands = Remove the extra operands
fix-make-comment = Make it a comment
fix-relabel = Give the block another label
fix-rename-apart = Rename { $old } to { $new }
fix-replace = Replace “{ $old }” with “{ $new }”
fix-try-else-park = Use “Try, else park”
