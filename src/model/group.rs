//! The tree of test groups that turns test results into a mark.

use std::ops::Range;

/// A group holds either tests or further groups. The root stands for the whole problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: String,
    pub romanian_name: Option<String>,
    /// Then its name is as secret as theirs.
    pub is_named_after_tests: bool,
    /// What the group is worth. A group of groups is worth the sum of its children.
    pub points: f64,
    pub aggregation: Aggregation,
    /// Positions in the problem's list of tests, those of the children included.
    pub tests: Range<usize>,
    pub children: Vec<Group>,
    /// Tests that all have to be passed in full before this group earns anything.
    pub requires: Vec<Range<usize>>,
    /// In the root: the decimals to which the mark is rounded, a half going to the even digit.
    pub decimals: Option<u8>,
}

/// How the shares that a group's members earned become the group's share of its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aggregation {
    /// The worst member decides, so one failed test loses the whole group.
    #[default]
    Min,
    /// Each member earns its own part: tests equal parts, groups their points.
    Sum,
    /// A program of the problem decides, for a group of tests. Until it is asked, the worst test does.
    Custom,
}
