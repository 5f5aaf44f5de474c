//! The state of the whole site: its settings, its people, and what has happened to it.

use std::collections::BTreeMap;

use super::assignment::{Assignment, File, Owner};
use super::faults::{Faults, Kind};
use super::http::Request;

pub type Id = i64;
/// Seconds since 1970. As in Moodle, 0 means that there is no such time.
pub type Time = i64;

pub struct Moodle {
    /// The scheme, host and port.
    pub origin: String,
    pub prefix: String,
    pub services_on: bool,
    /// People log in through a browser, and no password gives a token.
    pub single_sign_on: bool,
    /// Fields of a request past this many are dropped in silence.
    pub max_input_vars: usize,
    pub max_upload_bytes: usize,
    /// Moves on by a second with each request.
    pub now: Time,
    pub users: Vec<User>,
    pub groups: Vec<Group>,
    pub assignments: Vec<Assignment>,
    /// Uploaded files, by item id.
    pub draft_areas: BTreeMap<Id, Vec<File>>,
    pub notifications: Vec<Notification>,
    pub requests: Vec<Request>,
    pub faults: Faults,
}

#[derive(Clone, Debug)]
pub struct User {
    pub id: Id,
    pub username: String,
    pub password: String,
    /// Changing it ends her login.
    pub token: String,
    pub first_name: String,
    pub last_name: String,
    pub email: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Student,
    NonEditingTeacher,
    EditingTeacher,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub id: Id,
    pub name: String,
    pub members: Vec<Id>,
}

/// A message that tells a student of a grade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notification {
    pub assignment: Id,
    pub user: Id,
}

impl User {
    pub fn full_name(&self) -> String {
        format!("{} {}", self.first_name, self.last_name)
    }
}

impl Moodle {
    pub fn address(&self) -> String {
        format!("{}{}", self.origin, self.prefix)
    }

    pub fn assignment(&mut self, name: &str) -> &mut Assignment {
        self.assignments
            .iter_mut()
            .find(|assignment| assignment.name == name)
            .unwrap()
    }

    pub fn user(&mut self, id: Id) -> &mut User {
        self.users.iter_mut().find(|user| user.id == id).unwrap()
    }

    pub fn requests_of(&self, kind: Kind) -> Vec<&Request> {
        self.requests
            .iter()
            .filter(|request| Kind::of(request) == kind)
            .collect()
    }

    pub(super) fn owner_of_token(&self, token: Option<&str>) -> Option<User> {
        self.users
            .iter()
            .find(|user| Some(user.token.as_str()) == token)
            .cloned()
    }

    pub(super) fn students(&self) -> impl Iterator<Item = &User> {
        self.users.iter().filter(|user| user.role == Role::Student)
    }

    pub(super) fn groups_of(&self, user: Id) -> Vec<&Group> {
        self.groups
            .iter()
            .filter(|group| group.members.contains(&user))
            .collect()
    }

    /// The group that a student hands in with. One who is in none, or in several, has the default.
    pub(super) fn team_of(&self, user: Id) -> Option<&Group> {
        match self.groups_of(user)[..] {
            [group] => Some(group),
            _ => None,
        }
    }

    /// Whose attempts count for this student.
    pub(super) fn owner_for(&self, assignment: &Assignment, user: Id) -> Owner {
        if assignment.teams {
            Owner::Group(self.team_of(user).map_or(0, |group| group.id))
        } else {
            Owner::User(user)
        }
    }

    /// The due date after overrides, of which a user's own wins. Extensions are not in it.
    pub(super) fn due_for(&self, assignment: &Assignment, user: Id) -> Time {
        let groups = self.groups_of(user);
        let of_group = groups
            .iter()
            .find_map(|group| assignment.overrides.get(&Owner::Group(group.id)));
        let own = assignment.overrides.get(&Owner::User(user));
        own.or(of_group).copied().unwrap_or(assignment.due)
    }
}
