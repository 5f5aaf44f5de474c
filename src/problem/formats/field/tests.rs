use super::Field;
use crate::problem::formats::files::Files;

fn package(name: &str, text: &str) -> (tempfile::TempDir, Files) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let files = Files::Folder {
        absolute: folder.path().to_owned(),
        shown: "p".into(),
    };
    (folder, files)
}

fn complaint(field: &Field) -> String {
    field.number().unwrap_err().to_string()
}

#[test]
fn only_toml_tells_a_text_from_a_number() {
    let toml = Field::toml("a.toml".into(), "[limits]\ntime = \"2\"\nn = 2").unwrap();
    let limits = toml.at("limits");
    assert!(complaint(&limits.at("time")).starts_with("a.toml, line 2: `limits.time`: "));
    assert!(limits.at("n").text().is_err());

    let (_folder, files) = package("a.yaml", "time: '2'\nn: 2\nnone:\n");
    let yaml = Field::yaml(&files, "a.yaml").unwrap();
    assert_eq!(yaml.at("time").number().unwrap(), 2.0);
    assert_eq!(yaml.at("n").text().unwrap(), "2");
    assert!(yaml.has("none") && yaml.get("none").is_none());
}

#[test]
fn an_element_has_attributes_text_and_a_line() {
    let (_folder, files) = package("a.xml", "<a><b>\n<c n='x'> 1 </c>\n<c/></b></a>");
    let found = Field::xml(&files, "a.xml").unwrap().all("b/c");
    assert_eq!((found.len(), found[0].text_at("n")), (2, Some("x")));
    assert_eq!(found[0].number().unwrap(), 1.0);
    assert!(complaint(&found[1]).starts_with("p/a.xml, line 3: `c`: "));
}

#[test]
fn the_two_kinds_of_lines_differ_in_quotes_commas_and_empty_values() {
    let text = "A = 1\r\na=\r\nb='x' ; y\r\nc=0,5\r\n";
    let ini = Field::ini("a.ini".into(), text);
    assert_eq!((ini.text_at("a"), ini.text_at("b")), (None, Some("x")));
    assert!(complaint(&ini.at("c")).starts_with("a.ini, line 4: `c`: "));

    let properties = Field::properties("a.properties".into(), text);
    assert_eq!(properties.text_at("a"), Some("1"));
    assert_eq!(properties.text_at("b"), Some("'x' ; y"));
    assert_eq!(properties.at("c").number().unwrap(), 0.5);
}
