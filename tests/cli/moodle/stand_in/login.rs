//! What can be asked without a token: how people log in, and a token for a password.

use serde_json::{Value, json};

use super::http::{Request, Response};
use super::rest::Refusal;
use super::site::{Moodle, User};

pub fn public_config(moodle: &Moodle, request: &Request) -> Response {
    let calls = request
        .fields
        .get("args")
        .map_or(&request.body[..], str::as_bytes);
    let calls: Value = serde_json::from_slice(calls).unwrap_or_default();
    if calls[0]["methodname"] != "tool_mobile_get_public_config" {
        let exception = json!({"message": "No such service", "errorcode": "servicenotavailable"});
        return Response::json(&json!([{"error": true, "exception": exception}]));
    }
    let address = moodle.address();
    let data = json!({
        "wwwroot": address,
        "httpswwwroot": address,
        "sitename": "Test School",
        "enablewebservices": u8::from(moodle.services_on),
        "enablemobilewebservice": u8::from(moodle.services_on),
        "maintenanceenabled": 0,
        "maintenancemessage": "",
        "typeoflogin": if moodle.single_sign_on { 2 } else { 1 },
        "launchurl": format!("{address}/admin/tool/mobile/launch.php"),
        "showloginform": 1,
        "warnings": [],
    });
    Response::json(&json!([{"error": false, "data": data}]))
}

pub fn token(moodle: &Moodle, request: &Request) -> Result<Response, Refusal> {
    if !moodle.services_on {
        return Err(Refusal::new("enablewsdescription", "Web services are off"));
    }
    let field = |name| request.fields.get(name).unwrap_or_default();
    let user = moodle
        .users
        .iter()
        .find(|user| user.username == field("username") && user.password == field("password"))
        .filter(|_| !moodle.single_sign_on)
        .ok_or_else(|| Refusal::new("invalidlogin", "Wrong name or password"))?;
    if field("service") != "moodle_mobile_app" {
        return Err(Refusal::new("servicenotavailable", "No such service"));
    }
    Ok(Response::json(
        &json!({"token": user.token, "privatetoken": null}),
    ))
}

/// Moodle signs the link with a hash of its address and the passport. Here that field is filler.
pub fn sign_on_link(user: &User) -> String {
    let fields = format!("{}:::{}", "0".repeat(32), user.token);
    format!("moodlemobile://token={}", base64(fields.as_bytes()))
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for chunk in bytes.chunks(3) {
        let mut word = [0; 4];
        word[1..=chunk.len()].copy_from_slice(chunk);
        let bits = u32::from_be_bytes(word) as usize;
        for shift in &[18, 12, 6, 0][..=chunk.len()] {
            text.push(DIGITS[(bits >> shift) & 63].into());
        }
        text.push_str(&"=".repeat(3 - chunk.len()));
    }
    text
}
