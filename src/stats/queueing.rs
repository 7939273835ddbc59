//! Long-run averages of the classic queueing systems with Poisson arrivals.

/// The most servers, or places, for which a formula is worked out.
pub const MAX_PLACES: usize = 1_000_000;

/// One queue in front of identical servers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueueingSystem {
    /// Arrivals per unit of time, those turned away included.
    pub arrival_rate: f64,
    pub mean_service: f64,
    /// `None` for exponential service.
    pub service_variance: Option<f64>,
    pub servers: usize,
    /// How many may wait; an arrival that finds no place is lost. `None` for no limit.
    pub waiting_places: Option<usize>,
}

/// Averages over a run without end. Waits are those of the customers who were let in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SteadyState {
    pub mean_wait: f64,
    pub mean_waiting: f64,
    pub mean_busy: f64,
    /// The share of admitted customers who have to wait.
    pub wait_probability: f64,
    /// The share of arrivals that are turned away.
    pub loss_probability: f64,
}

impl QueueingSystem {
    /// Kendall's notation, with the general letters for the sizes.
    pub fn notation(&self) -> &'static str {
        match (self.service_variance, self.waiting_places, self.servers) {
            (Some(_), _, _) => "M/G/1",
            (None, Some(_), _) => "M/M/c/K",
            (None, None, 1) => "M/M/1",
            (None, None, _) => "M/M/c",
        }
    }

    /// `None` when the queue grows without end or no exact formula is known.
    pub fn steady_state(&self) -> Option<SteadyState> {
        let load = self.arrival_rate * self.mean_service;
        let places = self.servers.saturating_add(self.waiting_places.unwrap_or(0));
        if !(self.arrival_rate > 0.0 && load > 0.0 && load.is_finite()) || self.servers == 0 || places > MAX_PLACES {
            return None;
        }
        // Rounding in 1/x * x must not make a saturated system look stable.
        let is_stable = load < self.servers as f64 * (1.0 - 1e-12);
        match (self.service_variance, self.waiting_places) {
            (None, Some(waiting_places)) => Some(self.limited(load, waiting_places)),
            (None, None) if is_stable => Some(self.erlang_c(load)),
            (Some(variance), None) if is_stable && self.servers == 1 => Some(self.pollaczek_khinchine(load, variance)),
            _ => None,
        }
    }

    /// The chance that all servers are busy when nobody may wait.
    fn erlang_b(&self, load: f64) -> f64 {
        (1..=self.servers).fold(1.0, |full, servers| load * full / (servers as f64 + load * full))
    }

    fn erlang_c(&self, load: f64) -> SteadyState {
        let utilisation = load / self.servers as f64;
        let full = self.erlang_b(load);
        let wait_probability = full / (1.0 - utilisation * (1.0 - full));
        self.unlimited(load, wait_probability * utilisation / (1.0 - utilisation), wait_probability)
    }

    fn pollaczek_khinchine(&self, load: f64, variance: f64) -> SteadyState {
        let mean_waiting = (self.arrival_rate.powi(2) * variance + load * load) / (2.0 * (1.0 - load));
        self.unlimited(load, mean_waiting, load)
    }

    fn unlimited(&self, load: f64, mean_waiting: f64, wait_probability: f64) -> SteadyState {
        let mean_wait = mean_waiting / self.arrival_rate;
        SteadyState { mean_wait, mean_waiting, mean_busy: load, wait_probability, loss_probability: 0.0 }
    }

    /// Adds one place at a time and scales back to probabilities, so that no power overflows under overload.
    fn limited(&self, load: f64, waiting_places: usize) -> SteadyState {
        let utilisation = load / self.servers as f64;
        let mut full = self.erlang_b(load);
        let (mut all_busy, mut mean_waiting) = (full, 0.0);
        for waiting in 1..=waiting_places {
            let added = full * utilisation;
            all_busy = (all_busy + added) / (1.0 + added);
            mean_waiting = (mean_waiting + waiting as f64 * added) / (1.0 + added);
            full = added / (1.0 + added);
        }
        let admitted = 1.0 - full;
        SteadyState {
            mean_wait: mean_waiting / (self.arrival_rate * admitted),
            mean_waiting,
            mean_busy: load * admitted,
            wait_probability: (all_busy - full) / admitted,
            loss_probability: full,
        }
    }
}
