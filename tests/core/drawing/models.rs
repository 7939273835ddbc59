//! Listings to draw: a few by hand, and generated ones.

use proptest::prelude::*;

pub const WORKSHOP: &str = "\
* Jobs
Come    GENERATE  6,3
Room    TEST L    CH$Line,5,Balk
Door    GATE LS   Open          ; Ждём <мастера> & \"ключи\"
Park    LINK      Line,P$Need,Serve
Serve   SEIZE     Desk
Work    ADVANCE   P$Need
        RELEASE   Desk
Free    UNLINK    Line,Serve,1
Done    TERMINATE
Balk    SAVEVALUE Lost+,1
        TERMINATE

* Opening hours
Dawn    GENERATE  ,,,1
Again   ADVANCE   40
        LOGIC I   Open
Back    TRANSFER  ,Again

Timer   GENERATE  480
        TERMINATE 1
";

/// One strand with so many blocks between its ends.
pub fn strand(length: usize) -> String {
    let steps: String = (0..length).map(|step| format!("Step{step} ADVANCE {step}\n")).collect();
    format!(" GENERATE 1\n{steps} TERMINATE 1\n")
}

/// `@` and `%` stand for two destinations.
const BLOCKS: [&str; 24] = [
    "GENERATE (Exponential(1,0,10))",
    "ADVANCE 5",
    "ADVANCE (X$AVeryLongNameOfASavevalue+X$AndAnotherOne),FN$Spread",
    "SEIZE Machine",
    "QUEUE WaitingRoomOfTheMachine",
    "ASSIGN 1,2",
    "FAVAIL Machine",
    "TERMINATE",
    "TERMINATE 1",
    "TRANSFER ,@",
    "TRANSFER ,@",
    "TRANSFER .25,@,%",
    "TRANSFER BOTH,,@",
    "TEST L Q$WaitingRoomOfTheMachine,5,@",
    "TEST E P1,1",
    "GATE NU Machine,@",
    "LOOP Turns,@",
    "SPLIT 2,@",
    "LINK Line,FIFO,@",
    "UNLINK Line,@,1,,,%",
    "SELECT NU 1,1,3,,,@",
    "PREEMPT Machine,PR,@",
    "MATCH @",
    "FUNAVAIL Machine,RE,@,,RE,%",
];

const COMMENTS: [&str; 6] = [
    "",
    "",
    "",
    "",
    "; short",
    "; a comment that runs on for so long that it has to be wrapped into a good many lines, and is then taller than \
     the symbol of any block that it may be written beside, be that a box or a diamond",
];

/// Any blocks that jump anywhere, with a label on each that is jumped to.
pub fn listings(most_blocks: usize) -> impl Strategy<Value = String> {
    let line = (0..BLOCKS.len(), 0..most_blocks, 0..most_blocks, 0..COMMENTS.len());
    prop::collection::vec(line, 1..most_blocks).prop_map(|lines| {
        let label = |target: usize| format!("To{}x", target % lines.len());
        let bodies: Vec<String> = lines
            .iter()
            .map(|&(block, a, b, _)| BLOCKS[block].replace('@', &label(a)).replace('%', &label(b)))
            .collect();
        let line = |(index, body): (usize, &String)| {
            let label = Some(label(index)).filter(|label| bodies.iter().any(|body| body.contains(label)));
            format!("{} {body} {}\n", label.unwrap_or_default(), COMMENTS[lines[index].3])
        };
        bodies.iter().enumerate().map(line).collect()
    })
}
