//! Small random models that between them wait in every way.

use proptest::prelude::*;

/// `%` is replaced by the piece's place in the model, which keeps labels apart.
const PIECES: [&str; 14] = [
    "ADVANCE 4,3",
    "ADVANCE 2",
    "QUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 5,2\nRELEASE Desk",
    "ASSIGN Units,(RN1@2+1)\nENTER Pool,P$Units\nADVANCE 6,4\nLEAVE Pool,P$Units",
    "GATE LS Door",
    "TEST L W$Room%,2\nRoom% ADVANCE 7,2",
    "ASSIGN Key,RN1\nLINK Shelf%,P$Key,Go%\nGo% ADVANCE 5,3\nUNLINK Shelf%,Go%,1",
    "ASSIGN Bin,(RN1@3+1)\nLINK P$Bin,LIFO,Take%\nTake% ADVANCE 9\nUNLINK P$Bin,Take%,ALL",
    "SPLIT 7\nADVANCE 3,2\nASSEMBLE 8",
    "SPLIT 1\nADVANCE 3,2\nGATHER 2",
    "SPLIT 1,Other%\nADVANCE 3,2\nMine% MATCH Its%\nTRANSFER ,On%\nOther% ADVANCE 3,2\nIts% MATCH Mine%\nTERMINATE\nOn% BUFFER",
    "PRIORITY (RN1@3)\nPREEMPT Crane,PR\nADVANCE 4,2\nRETURN Crane",
    "TRANSFER BOTH,,Two%\nSEIZE Left\nADVANCE 9\nRELEASE Left\nTRANSFER ,Out%\nTwo% SEIZE Right\nADVANCE 9\nRELEASE Right\nOut% MARK",
    "TRANSFER .5,,Skip%\nSAVEVALUE Total+,1\nSkip% MARK",
];

const ENDINGS: [&str; 3] = ["START 2", "START 1\nRESET\nSTART 1", "START 1\nCLEAR\nSTART 1"];

pub fn model() -> impl Strategy<Value = String> {
    (prop::collection::vec(0..PIECES.len(), 1..4), 1..5, 0..ENDINGS.len()).prop_map(|(pieces, gap, ending)| {
        let pieces = pieces.iter().enumerate().map(|(place, &piece)| PIECES[piece].replace('%', &format!("_{place}")));
        let (pieces, ending) = (pieces.collect::<Vec<_>>().join("\n"), ENDINGS[ending]);
        format!("Pool STORAGE 3\nGENERATE {gap}\n{pieces}\nTERMINATE\nGENERATE 12\nLOGIC I Door\nTERMINATE 1\n{ending}")
    })
}
