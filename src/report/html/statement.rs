//! A statement's Markdown as HTML that needs no script and no inline style.
//!
//! A package may come from anywhere, so only web links are links, and the caller supplies pictures.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd, html};

use crate::problem::statement::{formula, markup};

/// `picture` gives the address at which a picture is served. Without one, its description stands in.
pub fn statement(markdown: &str, picture: impl Fn(&str) -> Option<String>) -> String {
    let (mut link_is_kept, mut pictures_shown) = (false, Vec::new());
    let markup::Document { events, sizes, .. } = markup::read(markdown);
    let mut sizes_shown = Vec::new();
    let events = events
        .into_iter()
        .enumerate()
        .filter_map(|(at, mut event)| {
            Some(match event {
                Event::InlineMath(tex) => math(&tex, false),
                Event::DisplayMath(tex) => math(&tex, true),
                Event::Start(Tag::Image {
                    ref mut dest_url, ..
                }) => {
                    let address = picture(dest_url);
                    pictures_shown.push(address.is_some());
                    let Some(address) = address else {
                        return Some(Event::Text("[".into()));
                    };
                    *dest_url = address.into();
                    sizes_shown.push(sizes.get(&at).map_or("", String::as_str));
                    event
                }
                Event::End(TagEnd::Image) if pictures_shown.pop() != Some(true) => {
                    Event::Text("]".into())
                }
                Event::Start(Tag::Link { ref dest_url, .. }) => {
                    link_is_kept =
                        dest_url.starts_with("https://") || dest_url.starts_with("http://");
                    link_is_kept.then_some(event)?
                }
                Event::End(TagEnd::Link) => link_is_kept.then_some(event)?,
                // An alignment would be an inline style.
                Event::Start(Tag::Table(columns)) => {
                    Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
                }
                event => event,
            })
        });
    let mut page = String::new();
    html::push_html(&mut page, events);
    with_sizes(&page, &sizes_shown)
}

/// Markdown's renderer writes no size. It escapes all text, so each `<img` is one of the pictures.
fn with_sizes(page: &str, sizes: &[&str]) -> String {
    let mut sized = String::new();
    for (at, part) in page.split_inclusive("<img").enumerate() {
        sized += part;
        sized += sizes
            .get(at)
            .filter(|_| part.ends_with("<img"))
            .unwrap_or(&"");
    }
    sized
}

fn math(tex: &str, is_block: bool) -> Event<'static> {
    match formula::mathml(tex, is_block) {
        Some(markup) => Event::InlineHtml(markup.into()),
        None => Event::Code(tex.to_owned().into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_author_writes_is_shown() {
        for (markdown, html) in [
            ("2*N*N, *a*", "2*N*N, <em>a</em>"),
            ("x<SUP onclick='a'>2</sup></div>", "<p>x<sup>2</sup></p>"),
            ("a<b and c>d", "a&lt;b and c&gt;d"),
            (
                "<table><tr><td colspan=2>$n$",
                "<td colspan=\"2\"><math><mi>n</mi></math></td></tr></table>",
            ),
            (
                r"\(n\) `\(n\)`",
                r"<math><mi>n</mi></math> <code>\(n\)</code>",
            ),
            ("$5 or $6", "$5 or $6"),
            (
                "![](a) <img src=b width=120>",
                "<img width=\"120\" src=\"/b\"",
            ),
            (
                "<img src=b style='Width: 50%' height='9\" onload=\"a'>",
                "<img width=\"50%\" src=\"/b\"",
            ),
            (
                "| a | b |\n|-|-|\n| $|S| < 2^{63}$ | kept |",
                "</math></td><td>kept</td>",
            ),
            (
                "| a | b |\n|-|-|\n| $\\|S\\|$ | kept |",
                "</math></td><td>kept</td>",
            ),
            (
                "$|x|$ | `a || b`\n-|-\n1 | 2",
                "<th><code>a || b</code></th>",
            ),
            ("|a|b|\n|-|-|\n|$5|$6|", "<td>$5</td><td>$6</td>"),
            ("```\n$|a|$\n|-|\n```", "<code>$|a|$\n"),
            ("![a](b.png)", "<img src=\"/b.png\" alt=\"a\" />"),
        ] {
            let page = statement(markdown, |name| Some(format!("/{name}")));
            assert!(page.contains(html), "{page}");
        }
    }

    #[test]
    fn markup_and_script_links_stay_text() {
        let markdown = "<script>a</script>\n\n*b* <img src=x> [c](javascript:d) ![e](f.png) \
                        [g](https://example.org/\"h)";
        assert_eq!(
            statement(markdown, |_| None),
            "&lt;script&gt;a&lt;/script&gt;\n<p><em>b</em> [] c [e] \
             <a href=\"https://example.org/%22h\">g</a></p>\n"
        );
    }
}
