//! Medians, ratios and targets, as Markdown.

/// The measurements of one contender in one case; there is at least one.
pub type Samples = Vec<f64>;

pub struct Row {
    pub case: String,
    pub unit: &'static str,
    pub cairn: Samples,
    pub against: Against,
}

pub enum Against {
    /// Another contender, and the largest ratio of the medians that meets the target.
    Baseline(&'static str, Samples, f64),
    /// A figure that no run may reach.
    Ceiling(f64),
}

pub fn print(rows: &[Row]) {
    println!("| case | cairn | baseline | ratio | target | result |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for row in rows {
        let (comparison, met) = match &row.against {
            Against::Baseline(name, samples, target) => {
                let ratio = median(&row.cairn) / median(samples);
                let baseline = summary(samples, row.unit);
                let cells = format!("{name}: {baseline} | {ratio:.3} | ≤ {target:.2}");
                (cells, ratio <= *target)
            }
            Against::Ceiling(ceiling) => (
                format!("- | - | < {ceiling} {}", row.unit),
                row.cairn.iter().all(|sample| sample < ceiling),
            ),
        };
        let cairn = summary(&row.cairn, row.unit);
        let result = if met { "met" } else { "**missed**" };
        println!("| {} | {cairn} | {comparison} | {result} |", row.case);
    }
}

fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn summary(samples: &[f64], unit: &str) -> String {
    let middle = median(samples);
    let low = samples.iter().copied().fold(middle, f64::min);
    let high = samples.iter().copied().fold(middle, f64::max);
    let digits = [100.0, 10.0, 1.0].map(|step| usize::from(middle < step));
    let digits: usize = digits.iter().sum();
    format!("{middle:.digits$} {unit} ({low:.digits$}–{high:.digits$})")
}
