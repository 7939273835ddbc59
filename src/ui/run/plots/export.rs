//! The plotted curves as a table of values or as a picture.

use egui::containers::menu::MenuButton;
use egui::{Button, Ui};

use crate::drawing::chart::{self, Chart, Lines, Mark, Style};
use crate::i18n::Locale;
use crate::platform::desktop::dialogs::FileRequest;
use crate::playback::{Plots, Sample, Script};
use crate::ui::export::chart_menu;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, widgets};
use crate::{formats, tr};

/// The stretches of time in an exported chart.
const CHART_COLUMNS: usize = 600;

pub(super) fn export_menu(
    ui: &mut Ui,
    workspace: &mut Workspace,
    plots: &Plots,
    names: &[String],
    hues: &[usize],
    script: Option<&Script>,
) {
    let locale = workspace.locale;
    let (button, _) = MenuButton::from_button(Button::new(icons::EXPORT)).ui(ui, |ui| {
        widgets::menu_spacing(ui);
        let title = tr!(locale, "run-export-csv");
        if let Some(script) = script.filter(|_| ui.button(&title).clicked()) {
            let expressions: Vec<String> = plots.curves().iter().map(|curve| curve.expression.clone()).collect();
            let script = script.clone();
            let make = move || Ok(formats::curves_csv(&script, &expressions, formats::MAX_CSV_CHANGES));
            workspace.export(FileRequest::save(title.trim_end_matches('…').to_owned(), &["csv"]), make);
        }
        chart_menu(ui, workspace, || chart_of(plots, names, hues, locale));
    });
    button.on_hover_text(tr!(locale, "run-export-plot")).accessible_name(tr!(locale, "run-export-plot"));
}

fn chart_of(plots: &Plots, names: &[String], hues: &[usize], locale: Locale) -> Chart {
    let series = plots.curves().iter().zip(names).zip(hues).map(|((curve, name), &group)| {
        let mut samples = curve.series.outline(f64::MIN..=f64::MAX, CHART_COLUMNS);
        samples.extend(samples.last().map(|last| Sample { time: plots.time(), ..*last }));
        let marks = samples.iter().map(|sample| Mark::exact(sample.time, sample.value)).collect();
        chart::Series { name: name.clone(), style: Style::Steps, group, marks }
    });
    Chart {
        title: String::new(),
        x_title: tr!(locale, "chart-time"),
        y_title: String::new(),
        plot: chart::Plot::Lines(Lines { series: series.collect(), ..Lines::default() }),
    }
}
