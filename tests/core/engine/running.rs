//! Runs a model and asks it for values.

use std::collections::BTreeMap;

use gpss_canvas::compile::{Options, compile};
use gpss_canvas::diagnostic::Message;
use gpss_canvas::engine::results::{Datum, Results};
use gpss_canvas::engine::{FileFault, Host, Output, Simulation, Status};

/// Data files, in memory.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, String>);

impl Host for Files {
    fn read(&mut self, name: &str) -> Result<Option<String>, FileFault> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), FileFault> {
        self.0.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn date_time(&mut self) -> String {
        String::new()
    }
}

pub struct Run {
    pub simulation: Simulation,
    pub status: Status,
    pub outputs: Vec<Output>,
    pub files: Files,
}

/// Runs it, whatever comes of that.
#[track_caller]
pub fn attempt(model: &str, mut files: Files) -> Run {
    let compiled = compile(&super::document(model), Options::default());
    let program = compiled.program.unwrap_or_else(|| panic!("{model}: {:?}", compiled.diagnostics));
    let mut simulation = Simulation::new(&program, None);
    let status = simulation.run_to_end(&mut files);
    Run { outputs: simulation.take_outputs(), simulation, status, files }
}

#[track_caller]
pub fn run(model: &str) -> Run {
    let run = attempt(model, Files::default());
    assert!(!matches!(run.status, Status::Failed(_)), "{model}: {:?}", run.status);
    run
}

/// `expected` is such as `AC1 = 17, X$Done = 14`.
#[track_caller]
pub fn assert_values(model: &str, expected: &str) {
    run(model).assert(expected);
}

/// The model runs into an error stop at this time.
#[track_caller]
pub fn assert_stops_at(model: &str, clock: f64) {
    match attempt(model, Files::default()).status {
        Status::Failed(stop) => assert_eq!(stop.clock, clock, "{model}: {stop:?}"),
        other => panic!("{model}: {other:?}"),
    }
}

impl Run {
    /// Sends a command and waits for it to be carried out.
    #[track_caller]
    pub fn send(&mut self, command: &str) {
        self.simulation.send(command, &mut self.files).unwrap();
        self.status = self.simulation.run_to_end(&mut self.files);
        self.outputs.extend(self.simulation.take_outputs());
    }

    #[track_caller]
    pub fn value(&mut self, expression: &str) -> Datum {
        self.simulation.send(&format!("SHOW {expression}"), &mut self.files).unwrap();
        match self.simulation.take_outputs().pop() {
            Some(Output::Shown { value, .. }) => value,
            other => panic!("{expression}: {other:?}"),
        }
    }

    #[track_caller]
    pub fn number(&mut self, expression: &str) -> f64 {
        let Datum::Number(number) = self.value(expression) else { panic!("{expression} is not a number") };
        number
    }

    #[track_caller]
    pub fn assert(&mut self, expected: &str) {
        for (expression, value) in expected.split(", ").map(|pair| pair.rsplit_once(" = ").unwrap()) {
            match value.parse::<f64>() {
                Ok(number) => {
                    let found = self.number(expression);
                    assert!((found - number).abs() < 1e-4, "{expression} is {found}, not {number}");
                }
                Err(_) => {
                    assert_eq!(self.value(expression), Datum::Text(value.trim_matches('"').into()), "{expression}")
                }
            }
        }
    }

    pub fn reports(&self) -> impl Iterator<Item = &Results> {
        self.outputs
            .iter()
            .filter_map(|output| if let Output::Report(report) = output { Some(&**report) } else { None })
    }

    pub fn report(&self) -> Results {
        self.reports().last().expect("a report").clone()
    }

    pub fn journal(&self) -> Vec<&Message> {
        self.outputs
            .iter()
            .filter_map(|output| if let Output::Journal(line) = output { Some(line) } else { None })
            .collect()
    }
}
