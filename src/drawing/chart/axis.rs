//! Scales with round ticks, and numbers written short.

/// A number to about four significant digits, with no trailing zeros.
pub fn figure(value: f64) -> String {
    to_precision(value, value.abs() / 1000.0)
}

/// Writes enough digits to tell apart numbers that are `step` from each other.
fn to_precision(value: f64, step: f64) -> String {
    if value == 0.0 || !value.is_finite() {
        return (value + 0.0).to_string();
    }
    if !(1e-6..1e12).contains(&value.abs()) {
        return format!("{value:.3e}");
    }
    let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// A range of values and the labels along it.
pub(super) struct Axis {
    low: f64,
    high: f64,
    /// If so, `low` and `high` are exponents of ten.
    is_logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Reaches from a round number below the values to one above them, with at most about `room` ticks.
    pub fn around(values: impl Iterator<Item = f64>, room: f32) -> Self {
        let (low, high) = span(values);
        let step = round_step((high - low) / f64::from(room.max(1.0)));
        let (first, last) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
        let ticks = (0..=(last - first).min(100.0) as u32).map(|index| (first + f64::from(index)) * step);
        let ticks = ticks.map(|tick| (tick, to_precision(tick, step))).collect();
        Self { low: first * step, high: last * step, is_logarithmic: false, ticks }
    }

    /// Has a tick at each power of ten. Zero, if it is among the values, gets a step of its own below them.
    pub fn logarithmic(values: impl Iterator<Item = f64> + Clone) -> Self {
        let has_zero = values.clone().any(|value| value <= 0.0);
        let (low, high) = span(values.map(f64::log10));
        let (first, last) = (low.floor() as i32, high.ceil() as i32);
        let powers = (first..=last).map(|power| 10f64.powi(power));
        let ticks = has_zero.then_some(0.0).into_iter().chain(powers).map(|tick| (tick, figure(tick))).collect();
        Self { low: f64::from(first - i32::from(has_zero)), high: f64::from(last), is_logarithmic: true, ticks }
    }

    /// The same ticks, but reaches only as far as the values do.
    pub fn within(values: impl Iterator<Item = f64>, room: f32) -> Self {
        let (low, high) = span(values);
        let mut ticks = Self::around([low, high].into_iter(), room).ticks;
        ticks.retain(|(tick, _)| (low..=high).contains(tick));
        Self { low, high, is_logarithmic: false, ticks }
    }

    /// Has a tick at each of the ascending `values`, and a margin at both ends.
    pub fn at(values: &[f64]) -> Self {
        let (low, high) = span(values.iter().copied());
        let margin = (high - low) * 0.04;
        let ticks = values.iter().map(|&value| (value, value.to_string())).collect();
        Self { low: low - margin, high: high + margin, is_logarithmic: false, ticks }
    }

    /// Has `count` bands of width 1, the first from 0 to 1.
    pub fn bands(count: usize, ticks: Vec<(f64, String)>) -> Self {
        Self { low: 0.0, high: count.max(1) as f64, is_logarithmic: false, ticks }
    }

    /// 0 at the low end and 1 at the high end; values beyond them are held there.
    pub fn share(&self, value: f64) -> f32 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32;
        if share.is_nan() { 0.0 } else { share }
    }
}

/// The least and the greatest finite value, moved apart if they are too close to draw.
pub(super) fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values.filter(|value| value.is_finite()).map(|value| (value, value));
    let (low, high) = finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    match low.abs().max(high.abs()) {
        0.0 => (0.0, 1.0),
        size if high - low < size * 1e-9 => (low - size * 0.1, high + size * 0.1),
        _ => (low, high),
    }
}

/// The next of 1, 2, 5, 10, 20...
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}
