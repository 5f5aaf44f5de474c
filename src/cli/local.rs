//! Starts a site that is for this computer's user alone, as `open`, `practice` and `start` do.

use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::args::LocalArgs;
use super::console::{self, Console};
use crate::model::text;
use crate::report::page::Line;
use crate::report::style::{ACCENT, PLAIN};
use crate::web::{self, Claim, Claimed, Guard, Listener};

/// A site that has its folder to itself.
pub struct Site {
    pub guard: Guard,
    pub listener: Listener,
    _claim: Claim,
}

/// `None` if the user's other cairn has the folder. She has then been led to that one.
pub fn begin(
    folder: &Path,
    args: &LocalArgs,
    usual_port: Option<u16>,
    console: &Console,
) -> Result<Option<Site>> {
    if let Some(address) = args.listen {
        Guard::check(address)?;
    }
    let claim = match web::claim(folder)? {
        Claimed::Ours(claim) => claim,
        Claimed::Taken { address } => {
            lead_to(&address, folder, args, console)?;
            return Ok(None);
        }
    };
    Site::new(claim, args, usual_port).map(Some)
}

impl Site {
    pub fn new(mut claim: Claim, args: &LocalArgs, usual_port: Option<u16>) -> Result<Self> {
        let (guard, listener) = bind(args, claim.last_port().or(usual_port))?;
        claim.publish(&guard);
        Ok(Self {
            guard,
            listener,
            _claim: claim,
        })
    }
}

/// Where the user asks, else on the `preferred` port, else on any free one.
pub fn bind(args: &LocalArgs, preferred: Option<u16>) -> Result<(Guard, Listener)> {
    let on_port = |port| Guard::bind((Ipv4Addr::LOCALHOST, port).into());
    match (args.listen, preferred) {
        (Some(address), _) => Guard::bind(address),
        (None, Some(port)) => on_port(port).or_else(|_| on_port(0)),
        (None, None) => on_port(0),
    }
}

fn lead_to(address: &str, folder: &Path, args: &LocalArgs, console: &Console) -> Result<()> {
    console.report(&json!({ "address": address }), |page| {
        let running = text!(
            "{folder} is already open in another cairn, at this address:",
            "{folder} este deja deschis în alt cairn, la această adresă:",
            folder = folder.display()
        );
        page.say(PLAIN, &running)?;
        page.unbroken(Line::new(ACCENT, address))
    })?;
    open_browser(address, args);
    Ok(())
}

/// Prints the address, and opens it.
pub fn announce(
    guard: &Guard,
    args: &LocalArgs,
    folder: Option<&Path>,
    console: &Console,
) -> Result<()> {
    let address = guard.address();
    console.report(&json!({ "address": address }), |page| {
        page.say(
            PLAIN,
            &text!(
                "cairn is at this address, for you alone:",
                "cairn este la această adresă, doar pentru dumneavoastră:"
            ),
        )?;
        page.unbroken(Line::new(ACCENT, &address))?;
        if let Some(folder) = folder.map(Path::display) {
            let kept = text!(
                "Your work is kept in {folder}.",
                "Totul se păstrează în {folder}."
            );
            page.say(PLAIN, &kept)?;
        }
        page.say(
            PLAIN,
            &text!(
                "Leave this window open. Ctrl-C stops cairn.",
                "Lăsați această fereastră deschisă. Ctrl-C oprește cairn."
            ),
        )
    })?;
    open_browser(&address, args);
    Ok(())
}

pub fn open_browser(address: &str, args: &LocalArgs) {
    if !args.no_browser && open::that_detached(web::with_ticket(address)).is_err() {
        let advice = text!(
            "no browser could be started; copy the address into one",
            "nu a pornit niciun browser; copiați adresa într-unul"
        );
        console::advice(&advice);
    }
}
