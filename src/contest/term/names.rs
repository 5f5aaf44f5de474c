//! Keeps the list of the accounts' names, by which grading follows a student through the term.

use std::path::Path;

use anyhow::Result;

use crate::class::accounts::{Accounts, Listing};
use crate::class::matching::Person;
use crate::contest::Contest;
use crate::contest::roster::ClassList;
use crate::model::Student;

impl Contest {
    /// The class as it is now, whose students are also known by their earlier names.
    pub(super) fn note_names(&self, home: &Path) -> Result<ClassList> {
        let mut class = self.class_list()?;
        let query = "SELECT instance FROM contest";
        let instance = (self.store).read(|db| db.query_row(query, [], |row| row.get(0)))?;
        let written = Accounts::read(home);
        let mut accounts = written.clone().of_instance(instance);
        let mut taken = Vec::new();
        for (at, person) in class.roster.people().iter().enumerate() {
            let listing = Listing::new(person, class.roster.label(at));
            if let Some(&account) = class.accounts.get(&at) {
                accounts.note(account, listing.clone(), false);
            }
            taken.push(listing);
        }
        for one in &mut class.unlisted {
            let mut listing = Listing::new(&one.person, &one.name);
            // Her work must not be listed as a namesake's.
            if taken.iter().any(|it| it.is_same(&listing)) {
                let name = format!("{} (#{})", one.person.student.name, one.account);
                one.person = Person {
                    student: Student::named(&name),
                    ..one.person.clone()
                };
                listing = Listing::new(&one.person, &one.name);
            }
            accounts.note(one.account, listing.clone(), one.has_left);
            taken.push(listing);
        }
        if accounts != written {
            accounts.write(home)?;
        }
        class.roster = accounts.join(&class.roster);
        Ok(class)
    }
}
