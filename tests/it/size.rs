//! `typein size`

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_cart_has_four_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("a.lua", "if(btn(⬅️))x-=1");
    let report = sandbox.typein(["size", "a.lua", "--machine", "pico8", "--json"]).json();
    assert_eq!(report["characters"], 14);
    assert_eq!(report["tweet_weight"], 15);
    assert_eq!(report["tokens"], 8);
    assert!(report["compressed_estimate"].as_u64().unwrap() > 8);
    assert!(sandbox.typein(["size", "billabong"]).stdout.contains("estimate"));
}

#[test]
fn cheap_lcd_keeps_the_rules_of_pur_80() {
    let finished = Sandbox::new().typein(["size", "cheap-lcd", "--rules", "pur-80"]);
    assert_eq!(finished.code, 0, "{}", finished.stdout);
    assert!(finished.stdout.contains("pur-80: fits"));
}

#[test]
fn each_breach_is_named_with_its_excess() {
    let sandbox = Sandbox::new();
    let filler: String = (4..=11).map(|number| format!("{number} scnclr\n")).collect();
    let long = format!("1 print\"{}\"\n2 sys 819\n3 dload\"next\"\n{filler}", "x".repeat(79));
    sandbox.write("long.bas", long);
    let finished = sandbox.typein(["size", "long.bas", "--rules", "pur-80", "--json"]);
    assert_eq!(finished.code, 1);
    assert_eq!(
        finished.json()["rules"][0]["breaches"],
        json!([
            {"message": "11 lines, 1 over the limit of 10", "line": null, "over": 1},
            {"message": "line 1 has 83 characters, 3 over the limit of 80", "line": 1, "over": 3},
            {"message": "line 2 calls machine code", "line": 2, "over": null},
            {"message": "line 3 loads from disk or tape", "line": 3, "over": null},
        ])
    );
    assert_eq!(sandbox.typein(["size", "long.bas"]).code, 0);
}

#[test]
fn rules_for_another_machine_are_wrong_usage() {
    let finished = Sandbox::new().typein(["size", "cheap-lcd", "--rules", "tweet"]);
    assert_eq!(finished.code, 2);
    assert!(finished.stderr.contains("pur-80"));
}
