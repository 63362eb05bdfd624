//! PICO-8's web exports, and pages with a highlighter's line numbers.

use typein_listing::{Format, Options, load, load_cart_within};

use crate::{assert_says, listed, loaded, refusal, saved};

const PAGE: &str = "<canvas></canvas><script>function p8_run_cart(){e.src = \"game.js\";}</script>";

pub fn script() -> String {
    let carts = [saved("cls(1)", Format::P8Rom), saved("cls(2)", Format::P8Rom)].concat();
    let numbers = Vec::from_iter(carts.iter().map(u8::to_string)).join(",");
    format!("var _cartname=[`title.p8`,`level.p8`];\nvar _cartdat=[\n{numbers}];\nvar Module={{}};")
}

#[test]
fn an_export_plays_from_its_script_or_its_page_with_all_its_carts() {
    let (script, options) = (script(), Options::default());
    let read =
        |name: &str| if name == "game.js" { Ok(script.clone().into()) } else { Err(String::new()) };
    for file in [&script, PAGE, &format!("<html><script>{script}</script>")] {
        let first = load("a", file.as_bytes(), &options, Some(&read)).unwrap().program;
        assert_eq!((&*first.name, &first.code[..]), ("title", &b"cls(1)"[..]));
        let within = |name| load_cart_within("a", file.as_bytes(), &options, Some(&read), name);
        for name in ["level", "level.p8", "LEVEL.p8.png"] {
            assert_eq!(within(name).unwrap().program.code, b"cls(2)");
        }
        assert!(within("boss").is_none());
    }
}

#[test]
fn no_file_is_looked_for_on_another_computer() {
    for folder in [r"\\host\share\", "//host/share/", r"/\host\share\"] {
        let read = |path: &str| panic!("{path} was asked for");
        let page = PAGE.replace("game.js", &format!("{folder}game.js"));
        let _ = load("a", page.as_bytes(), &Options::default(), Some(&read));
        assert_eq!(typein_listing::cart_files(&format!("{folder}level")).count(), 0);
    }
}

#[test]
fn a_broken_export_says_what_it_lacks() {
    assert_says(&[refusal(PAGE)], &["web export", "game.js"]);
    assert_says(&[refusal(&script()[..50_000])], &["cut short"]);
    assert_says(&[refusal(script().replacen(",0,", ",256,", 1))], &["number 2"]);
    assert_eq!(
        listed("Exports start with var _cartdat=[0,0].\n\n```\ncls(1)\ncirc(1,2)\n```"),
        "cls(1)\ncirc(1,2)\n"
    );
}

#[test]
fn a_highlighters_numbers_are_dropped_and_the_programs_own_are_kept() {
    for listing in ["10 CLS\n20 PRINT@1,2\n30 GOTO 20\n", "cls(1)\nx=1\ncirc(x,2)\n"] {
        let rows = |row: &dyn Fn(usize, &str) -> String| {
            String::from_iter(listing.lines().zip(9..).map(|(line, number)| row(number, line)))
        };
        let pages = [
            format!(
                "<pre>{}</pre>",
                rows(&|n, line| format!("<span class=\"linenos\">{n:2}</span>{line}\n"))
            ),
            format!(
                "<pre class=\"line-numbers\">{}</pre>",
                rows(&|n, line| format!(
                    "<span class=\"x ln\"><a href=\"#\">{n} </a></span>{line}\n"
                ))
            ),
            format!(
                "<table>{}</table>",
                rows(&|n, line| format!("<tr><td class=\"blob-num\">{n}</td><td>{line}</td></tr>"))
            ),
            format!(
                "<table><tr><td class=\"linenos\"><pre>1\n2\n3</pre></td><td><pre>{listing}</pre></td></tr></table>"
            ),
        ];
        for page in pages.map(|page| format!("<html>{page}")) {
            assert_eq!(
                (listed(&page), loaded(&page).choices.len()),
                (listing.to_owned(), 0),
                "{page}"
            );
        }
    }
    let own = "<pre><b class=\"lineno\">10</b> CLS\n<b class=\"lineno\">20</b> GOTO 10</pre>";
    assert_eq!(listed(own), "10 CLS\n20 GOTO 10\n");
}
