//! Recognises a model that is exactly a classic queueing system, and predicts its responses by formula.
//!
//! A wrong curve is worse than none, so everything here works from a list of what is known to be harmless:
//! any other block, operand or command means that there is no formula.

mod definitions;
mod route;

use definitions::{Definitions, Entity};
use route::{Route, Stage};

use crate::language::Sna;
use crate::model::Document;
use crate::stats::SteadyState;
use crate::syntax::{Address, BinaryOperator, Expr, Identifier, parse_expression};

pub(super) struct Theory<'a> {
    definitions: Definitions<'a>,
    route: Route,
    state: SteadyState,
}

/// What a quantity tends to in a long run: `value` times the length of the run to the power `growth`.
/// Counts have growth 1, so only their ratios have a limit.
#[derive(Clone, Copy)]
struct Trend {
    value: f64,
    growth: i32,
}

impl<'a> Theory<'a> {
    pub fn of(document: &'a Document, settings: &'a [(String, String)]) -> Option<Self> {
        let definitions = Definitions::of(document, settings)?;
        let route = Route::of(document, &definitions)?;
        let state = route.system.steady_state()?;
        Some(Self { definitions, route, state })
    }

    pub fn notation(&self) -> &'static str {
        self.route.system.notation()
    }

    pub fn predict(&self, response: &str) -> Option<f64> {
        let trend = self.trend(&parse_expression(response).ok()?)?;
        (trend.growth == 0 && trend.value.is_finite()).then_some(trend.value)
    }

    fn trend(&self, expression: &Expr) -> Option<Trend> {
        match expression.ungrouped() {
            Expr::Sna(sna, Address::Direct(entity)) => self.attribute(*sna, entity),
            Expr::Attribute(Sna::C1) => Some(Trend { value: 1.0, growth: 1 }),
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.trend(&pair[0])?, self.trend(&pair[1])?);
                let growth = match operator {
                    BinaryOperator::Multiply => left.growth + right.growth,
                    BinaryOperator::Divide => left.growth - right.growth,
                    _ => Some(left.growth).filter(|&growth| growth == right.growth)?,
                };
                Some(Trend { value: definitions::arithmetic(*operator, left.value, right.value)?, growth })
            }
            other => Some(Trend { value: self.definitions.constant(other)?, growth: 0 }),
        }
    }

    fn attribute(&self, sna: Sna, identifier: &Identifier) -> Option<Trend> {
        let (system, state) = (&self.route.system, &self.state);
        let admitted = system.arrival_rate * (1.0 - state.loss_probability);
        let level = |value| Some(Trend { value, growth: 0 });
        let count = |value| Some(Trend { value, growth: 1 });
        let entity = self.definitions.entity(identifier)?;
        let is_server = sna.entity() == Some(self.route.server.0) && entity == self.route.server.1;
        let stay = self.route.queues.get(&entity).map(|&(from, to)| self.time_between(from, to));
        let only_waits = self.route.queues.get(&entity) == Some(&(Stage::Waiting, Stage::Serving));
        match sna {
            Sna::Fr | Sna::Sr if is_server => level(1000.0 * state.mean_busy / system.servers as f64),
            Sna::Ft | Sna::St if is_server => level(system.mean_service),
            Sna::Sa if is_server => level(state.mean_busy),
            Sna::Fc | Sna::Sc if is_server => count(admitted),
            Sna::Qt => level(stay?),
            Sna::Qa => level(stay? * admitted),
            Sna::Qc => stay.and(count(admitted)),
            Sna::Qx if only_waits => level(state.mean_wait / state.wait_probability),
            Sna::Qz if only_waits => count(admitted * (1.0 - state.wait_probability)),
            Sna::Tb => level(self.table_mean(&entity)?),
            Sna::N => {
                let (served, lost) = self.route.passes(identifier)?;
                count(f64::from(served) * admitted + f64::from(lost) * (system.arrival_rate - admitted))
            }
            _ => None,
        }
    }

    fn table_mean(&self, table: &Entity) -> Option<f64> {
        let queue = self.definitions.queue_of_table(table);
        let (from, to) = queue.map_or(self.route.tables.get(table), |queue| self.route.queues.get(&queue))?;
        Some(self.time_between(*from, *to))
    }

    fn time_between(&self, from: Stage, to: Stage) -> f64 {
        let since_arrival = |stage| match stage {
            Stage::Waiting => 0.0,
            Stage::Serving => self.state.mean_wait,
            Stage::Served | Stage::Released => self.state.mean_wait + self.route.system.mean_service,
        };
        since_arrival(to) - since_arrival(from)
    }
}
