use super::*;

const COUNTER: &str = "cartdata'c' function _update60() dset(0,dget(0)+1) poke(0x4300,dget(0)) end";

fn ask(bridge: &mut Bridge, request: Value) -> Value {
    bridge.message = request.to_string().into_bytes();
    bridge.answer(|| 0.0);
    serde_json::from_slice(&bridge.message).unwrap()
}

fn order(bridge: &mut Bridge, order: Value) -> Value {
    ask(bridge, json!({ "game": order }))["value"].take()
}

fn play(bridge: &mut Bridge, text: &str, store: &Value) -> Value {
    let draft = json!({ "machine": "pico8", "text": text });
    let launch = json!({ "seed": 1, "unixTime": 0, "store": store });
    ask(bridge, json!({ "playDraft": [draft, launch] }))["value"].take()
}

fn count(bridge: &mut Bridge) -> u64 {
    order(bridge, json!({ "peek": [0x4300, 1] }))[0].as_u64().unwrap()
}

#[test]
fn time_gives_frames_a_picture_and_sound() {
    let mut bridge = Bridge::default();
    play(&mut bridge, "function _draw() cls(8) end", &Value::Null);
    assert_eq!(order(&mut bridge, json!({ "advance": 101 }))["frame"], 6);
    assert_eq!(bridge.sound.len(), 6 * 735 * 2);
    order(&mut bridge, json!({ "draw": null }));
    assert_eq!(bridge.pixels, [0xff, 0x00, 0x4d, 0xff].repeat(128 * 128));
}

#[test]
fn a_store_is_handed_over_when_it_changes_and_taken_back() {
    let mut bridge = Bridge::default();
    play(&mut bridge, COUNTER, &Value::Null);
    order(&mut bridge, json!({ "advance": 200 }));
    let (first, store) = (count(&mut bridge), order(&mut bridge, json!({ "changedStore": null })));
    assert!(first > 0);
    assert_eq!(order(&mut bridge, json!({ "changedStore": null })), Value::Null);
    play(&mut bridge, COUNTER, &store);
    order(&mut bridge, json!({ "advance": 200 }));
    assert_eq!(count(&mut bridge), first * 2);
}

#[test]
fn a_store_that_cannot_be_read_is_never_written_over() {
    let mut bridge = Bridge::default();
    let newer = json!(r#"{"format":"typein-store","version":99}"#);
    let warning = play(&mut bridge, COUNTER, &newer)["warning"].take();
    assert!(warning.as_str().unwrap().contains("version 99"), "{warning}");
    order(&mut bridge, json!({ "advance": 200 }));
    assert!(count(&mut bridge) > 0);
    assert_eq!(order(&mut bridge, json!({ "changedStore": null })), Value::Null);
}

#[test]
fn a_bad_request_gets_an_error() {
    let mut bridge = Bridge::default();
    let launch = json!({ "seed": 1, "unixTime": 0 });
    for request in [json!(7), json!({ "game": { "advance": 1 } }), json!({ "playFile": launch })] {
        assert!(ask(&mut bridge, request)["error"].is_string());
    }
    play(&mut bridge, COUNTER, &Value::Null);
    assert_eq!(order(&mut bridge, json!({ "advance": -5 }))["frame"], 0);
}
