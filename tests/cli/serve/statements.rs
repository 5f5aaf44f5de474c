//! A statement's pictures and PDF, and who may have them.

use super::{Server, began, contest};

#[test]
fn pictures_and_the_pdf_are_served_from_the_start_and_nothing_else_is() {
    for (minutes_ago, status) in [(-60, 403), (1, 200)] {
        let desk = contest(&format!("{}duration = 90", began(minutes_ago)));
        let text = "$n^2$ ![](a.svg) ![](large-test.ok)\n\n## Example explained\n\n    2 * 1";
        desk.write("double/statement.en.md", text)
            .write("double/a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
            .write("double/enunt.pdf", "%PDF-1.4");
        let server = Server::start(&desk);
        let student = server.student("Ana");
        let file = |number: usize| student.get(&format!("/problems/double/files/{number}"));
        let (pdf, picture) = (file(0).is(status), file(1).is(status));
        if status == 200 {
            assert_eq!(pdf.header("content-type"), "application/pdf");
            assert!(
                picture
                    .header("content-security-policy")
                    .ends_with("sandbox")
            );
            file(2).is(200).has("%PDF");
            file(3).is(404);
            let page = student
                .get("/problems/double")
                .has("<msup>")
                .has("<h2>Examples");
            page.has("src=\"/problems/double/files/1?v=").has("(PDF)");
        }
    }
}

#[test]
fn a_file_that_only_its_name_makes_a_statement_waits_for_the_teacher() {
    let desk = contest("");
    for lang in ["en", "ro"] {
        std::fs::remove_file(desk.path(&format!("double/statement.{lang}.md"))).unwrap();
    }
    desk.write("double/double.pdf", "%PDF-1.4 the solution")
        .write("double/double.md", "Double the number.");
    let server = Server::start(&desk);
    assert!(server.warnings().contains("double.pdf may be"));
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    for path in ["/problems/double", "/api/contest"] {
        ana.get(path).is(200).lacks("Double the").lacks("(PDF)");
    }
    ana.get("/problems/double/files/0").is(404);
    let preview = "/teacher/statement?problem=double&file=double.pdf";
    teacher.get("/teacher").has("Is it the statement?");
    teacher.get(preview).has("the solution");
    ana.get(preview).is(403);
    for (file, is) in [("double.pdf", "secret"), ("double.md", "statement")] {
        let answer = [("problem", "double"), ("file", file), ("is", is)];
        teacher.form("/teacher/statement", &answer).is(303);
    }
    ana.get("/problems/double").has("Double the").lacks("(PDF)");

    drop(server);
    desk.write("double/double.md", "Print 2n.");
    let server = Server::start(&desk);
    let [ana, teacher] = [ana, teacher].map(|it| it.at(server.url()));
    ana.get("/problems/double").has("Print 2n.");
    ana.get("/problems/double/files/0").is(404);
    teacher.get("/teacher").lacks("Is it the statement?");
}
