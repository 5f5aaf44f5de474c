//! A statement's Markdown as HTML.
//!
//! A package may come from anywhere, so its HTML stays text and only web links are links.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, html};

pub fn statement(markdown: &str) -> String {
    let mut link_is_kept = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| {
        Some(match event {
            Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            // Pictures are not served, so their descriptions stand in for them.
            Event::Start(Tag::Image { .. }) => Event::Text("[".into()),
            Event::End(TagEnd::Image) => Event::Text("]".into()),
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                link_is_kept = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                link_is_kept.then_some(event)?
            }
            Event::End(TagEnd::Link) => link_is_kept.then_some(event)?,
            // An alignment would be an inline style, which the pages' policy forbids.
            Event::Start(Tag::Table(columns)) => {
                Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
            }
            event => event,
        })
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_script_links_stay_text() {
        let markdown = "<script>a</script>\n\n*b* <img src=x> [c](javascript:d) ![e](f.png) \
                        [g](https://example.org/\"h)";
        assert_eq!(
            statement(markdown),
            "<p>&lt;script&gt;a&lt;/script&gt;\n</p>\n<p><em>b</em> &lt;img src=x&gt; c [e] \
             <a href=\"https://example.org/%22h\">g</a></p>\n"
        );
    }
}
