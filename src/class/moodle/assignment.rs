//! Reads an assignment as it is now: its settings, and each student's work and due date.
//!
//! Moodle gives real users' ids even under blind marking. They are used for requests alone, and a
//! student of such an assignment is known by her anonymous number, also once the names are revealed.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use serde::de::DeserializeOwned;

use super::replies::{
    self, Courses, Dates, Flags, Groups, Lists, Mapping, Module, ModuleReply, Participant,
    ScaleItem, Settings, Status, Submission,
};
use super::session::unless_refused;
use super::{Address, Grades, Session, Source, Version, Watch};
use crate::base::Explain;
use crate::class::hand_ins::Unfinished;
use crate::class::matching::spelling;
use crate::model::text;

pub struct Assignment {
    pub source: Source,
    pub settings: Settings,
    /// It is graded with a rubric or a marking guide.
    pub has_rubric: bool,
    pub students: Vec<Student>,
}

pub struct Student {
    pub user: u64,
    /// As `hand-ins.json` has it.
    pub id: String,
    pub name: String,
    pub email: Option<String>,
    pub group: Option<Group>,
    pub flags: Flags,
    /// Her last attempt that holds anything.
    pub work: Option<Submission>,
    pub unfinished: Option<Unfinished>,
    pub version: Version,
}

#[derive(Clone)]
pub struct Group {
    pub id: u64,
    pub name: String,
}

/// What Moodle lists for a whole assignment at once.
struct Records {
    /// By user, or in a group assignment by group.
    latest: HashMap<u64, Submission>,
    /// By user.
    flags: HashMap<u64, Flags>,
    anonymous_numbers: HashMap<u64, u64>,
}

impl Assignment {
    pub fn read(session: &Session, address: &Address, watch: &Watch) -> Result<Self> {
        let id = address.module.to_string();
        let module = session.read::<ModuleReply>("core_course_get_course_module", &[("cmid", &id)]);
        let module = unless_refused(module)?.map(|it| it.cm);
        let settings = find_settings(session, address, module.as_ref())?;
        let module = module.unwrap_or_default();
        let mut methods = module.advancedgrading.iter().flat_map(|it| &it.method);
        let mut assignment = Self {
            source: Source {
                address: address.clone(),
                grades: grades(session, &settings, &module)?,
                is_blind: settings.blindmarking == 1 && settings.revealidentities == 0,
            },
            has_rubric: methods.any(|it| !it.is_empty()),
            settings,
            students: Vec::new(),
        };
        // This comes first, since it makes Moodle give out the anonymous numbers.
        let participants = assignment.participants(session)?;
        let records = assignment.records(session)?;
        assignment.students = watch.each(&participants, |participant| {
            assignment.student(session, participant, &records)
        })?;
        Ok(assignment)
    }

    /// Moodle writes a name as HTML.
    pub fn name(&self) -> String {
        plain_name(&self.settings.name)
    }

    pub fn due(&self) -> Option<Timestamp> {
        time(self.settings.duedate)
    }

    pub fn has_workflow(&self) -> bool {
        self.settings.markingworkflow == 1
    }

    /// Whether a kind of feedback, `comments` or `file`, is turned on.
    pub fn takes(&self, feedback: &str) -> bool {
        self.settings.configs.iter().any(|it| {
            (&*it.subtype, &*it.plugin, &*it.name) == ("assignfeedback", feedback, "enabled")
                && it.value.as_deref() == Some("1")
        })
    }

    pub fn list<T: DeserializeOwned>(&self, session: &Session, function: &str) -> Result<Vec<T>> {
        let id = self.settings.id.to_string();
        let lists: Lists<T> = session.read(function, &[("assignmentids[0]", &id)])?;
        Ok(lists.items())
    }

    pub fn status(&self, session: &Session, user: u64) -> Result<Status> {
        self.about(session, "mod_assign_get_submission_status", user)
    }

    fn about<T: DeserializeOwned>(
        &self,
        session: &Session,
        function: &str,
        user: u64,
    ) -> Result<T> {
        let [id, user] = [self.settings.id, user].map(|it| it.to_string());
        session.read(function, &[("assignid", &id), ("userid", &user)])
    }

    /// Where groups are kept apart, a teacher may have to ask for each of hers.
    fn participants(&self, session: &Session) -> Result<Vec<Participant>> {
        let mut all = self.participants_in(session, 0)?;
        if all.is_empty() {
            let module = self.settings.cmid.to_string();
            let allowed: Option<Groups> = unless_refused(session.read(
                "core_group_get_activity_allowed_groups",
                &[("cmid", &module)],
            ))?;
            for group in allowed.iter().flat_map(|it| &it.groups) {
                all.extend(self.participants_in(session, group.id)?);
            }
        }
        // Moodle's own order would tell who is who under blind marking.
        all.sort_by_key(|it| (it.recordid, it.id));
        all.dedup_by_key(|it| it.id);
        ensure!(
            !all.is_empty(),
            text!(
                "Moodle shows you no students in “{name}”. Log in as a teacher of its course",
                "Moodle nu vă arată niciun elev la „{name}”. Conectați-vă ca profesor al cursului",
                name = self.name()
            )
        );
        Ok(all)
    }

    /// The group 0 stands for all.
    fn participants_in(&self, session: &Session, group: u64) -> Result<Vec<Participant>> {
        let [id, group] = [self.settings.id, group].map(|it| it.to_string());
        let fields = [
            ("assignid", &*id),
            ("groupid", &group),
            ("filter", ""),
            ("onlyids", if self.source.is_blind { "1" } else { "0" }),
            ("includeenrolments", "0"),
        ];
        let listed = session.read("mod_assign_list_participants", &fields);
        Ok(unless_refused(listed)?.unwrap_or_default())
    }

    fn records(&self, session: &Session) -> Result<Records> {
        let mut latest = HashMap::new();
        for submission in self.list::<Submission>(session, "mod_assign_get_submissions")? {
            match (self.settings.teamsubmission, submission.userid) {
                (0, user) => latest.insert(user, submission),
                (_, 0) => latest.insert(submission.groupid, submission),
                _ => None,
            };
        }
        let flags: Vec<Flags> = self.list(session, "mod_assign_get_user_flags")?;
        let mappings: Vec<Mapping> = match self.settings.blindmarking {
            0 => Vec::new(),
            _ => self.list(session, "mod_assign_get_user_mappings")?,
        };
        Ok(Records {
            latest,
            flags: flags.into_iter().map(|it| (it.userid, it)).collect(),
            anonymous_numbers: mappings.iter().map(|it| (it.userid, it.id)).collect(),
        })
    }

    fn student(&self, session: &Session, who: &Participant, records: &Records) -> Result<Student> {
        let group = (self.settings.teamsubmission == 1).then(|| self.group_of(who));
        let latest = records
            .latest
            .get(&group.as_ref().map_or(who.id, |it| it.id));
        let (work, unfinished) = match latest {
            Some(latest) if has_work(latest) => {
                let is_draft = latest.status != "submitted";
                (Some(latest.clone()), is_draft.then_some(Unfinished::Draft))
            }
            Some(latest) if latest.attemptnumber > 0 => (
                self.earlier_work(session, who.id)?,
                Some(Unfinished::Reopened),
            ),
            _ => (None, None),
        };
        let flags = records.flags.get(&who.id).cloned().unwrap_or_default();
        let due = match flags.extensionduedate.and_then(time) {
            Some(extension) => Some(extension),
            None => {
                let dates: Dates = self.about(session, "mod_assign_get_participant", who.id)?;
                time(dates.duedate)
            }
        };
        let id = self.id_of(who, records)?;
        Ok(Student {
            user: who.id,
            // A teacher who may see through blind marking gets real names from Moodle.
            name: if self.source.is_blind {
                format!("Participant {id}")
            } else {
                spelling::tidy(&who.fullname)
            },
            id,
            email: who.email.clone().filter(|_| !self.source.is_blind),
            group,
            flags,
            version: Version {
                attempt: work.as_ref().or(latest).map_or(0, |it| it.attemptnumber),
                sent: work.as_ref().and_then(|it| time(it.timemodified)),
                due,
            },
            work,
            unfinished,
        })
    }

    fn id_of(&self, who: &Participant, records: &Records) -> Result<String> {
        if self.settings.blindmarking == 0 {
            return Ok(who.id.to_string());
        }
        let listed = u64::try_from(who.recordid).ok().filter(|&it| it > 0);
        match records.anonymous_numbers.get(&who.id).copied().or(listed) {
            Some(number) => Ok(number.to_string()),
            // She joined after the names were revealed.
            None if !self.source.is_blind => Ok(format!("u{}", who.id)),
            None => Err(text!(
                "Moodle has not yet given each student an anonymous number. Open the assignment's submissions in Moodle once, and try again",
                "Moodle nu a dat încă fiecărui elev un număr anonim. Deschideți o dată în Moodle lista de lucrări a temei și încercați din nou"
            )
            .into()),
        }
    }

    /// A group's name would tell who its members are.
    fn group_of(&self, who: &Participant) -> Group {
        let name = match &who.groupname {
            _ if who.groupid == 0 => "Default group".to_owned(),
            Some(name) if !self.source.is_blind => plain_name(name),
            _ => format!("Group {}", who.groupid),
        };
        Group {
            id: who.groupid,
            name,
        }
    }

    fn earlier_work(&self, session: &Session, user: u64) -> Result<Option<Submission>> {
        let attempts = self.status(session, user)?.previousattempts.into_iter();
        let with_work = attempts.filter_map(|it| it.submission).filter(has_work);
        Ok(with_work.max_by_key(|it| it.attemptnumber))
    }
}

impl Student {
    pub fn is_released(&self) -> bool {
        self.flags.workflowstate.as_deref() == Some("released")
    }
}

/// Without its module, it is sought in all of her courses.
fn find_settings(
    session: &Session,
    address: &Address,
    module: Option<&Module>,
) -> Result<Settings> {
    let course = module.map(|it| it.course.to_string());
    let mut fields = Vec::new();
    if let Some(course) = &course {
        fields.push(("courseids[0]", &**course));
        fields.push(("includenotenrolledcourses", "1"));
    }
    let Courses { courses } = session.read("mod_assign_get_assignments", &fields)?;
    let mut all = courses.into_iter().flat_map(|it| it.assignments);
    all.find(|it| it.cmid == address.module).explain(|| {
        text!(
            "none of your courses has an assignment at {address}. Check that it opens in your browser, under the same login",
            "niciun curs al dumneavoastră nu are o temă la {address}. Verificați că se deschide în browser, cu același cont"
        )
    })
}

fn grades(session: &Session, settings: &Settings, module: &Module) -> Result<Grades> {
    if settings.grade > 0.0 {
        return Ok(Grades::Points(settings.grade));
    }
    if settings.grade == 0.0 {
        return Ok(Grades::None);
    }
    let items = match &module.scale {
        Some(list) => list.split(',').map(String::from).collect(),
        None => {
            let scale = (-settings.grade).to_string();
            let items = session.read("core_competency_get_scale_values", &[("scaleid", &scale)]);
            let items: Vec<ScaleItem> = unless_refused(items)?.unwrap_or_default();
            Vec::from_iter(items.into_iter().map(|it| it.name))
        }
    };
    Ok(Grades::Scale(
        items.iter().map(|it| it.trim().to_owned()).collect(),
    ))
}

fn has_work(submission: &Submission) -> bool {
    !replies::files_in(&submission.plugins, "file").is_empty()
        || replies::text_in(&submission.plugins, "onlinetext").is_some()
}

fn plain_name(html: &str) -> String {
    spelling::tidy(&htmlize::unescape(html))
}

fn time(seconds: i64) -> Option<Timestamp> {
    Timestamp::from_second(seconds).ok().filter(|_| seconds > 0)
}
