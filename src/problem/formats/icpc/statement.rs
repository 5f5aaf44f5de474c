//! A package's title.

use anyhow::Result;

use crate::model::Text;
use crate::problem::formats::field::Field;

/// The `name` of `problem.yaml`, or else the statement's heading.
pub fn title(metadata: &Field, statement: Option<&Text>) -> Result<Option<Text>> {
    let Some(name) = metadata.get("name") else {
        let heading = |text: &str| Some(text.lines().next()?.strip_prefix("# ")?.to_owned());
        return Ok(statement.and_then(|text| {
            Some(Text {
                en: heading(&text.en)?,
                ro: heading(&text.ro)?,
            })
        }));
    };
    if !name.is_table() {
        return Ok(Some(Text::verbatim(name.text()?)));
    }
    let versions = (name.pairs()?.into_iter())
        .map(|(language, name)| Ok((language, name.as_written()?)))
        .collect::<Result<Vec<_>>>()?;
    Ok(choose(&versions))
}

/// From pairs of a language and a text. English, or else any language, stands in for a missing one.
fn choose(versions: &[(String, String)]) -> Option<Text> {
    let find = |wanted| (versions.iter()).find(|it| it.0.split('-').next() == Some(wanted));
    let en = find("en").or(find("ro")).or(versions.first())?;
    Some(Text {
        en: en.1.clone(),
        ro: find("ro").unwrap_or(en).1.clone(),
    })
}
