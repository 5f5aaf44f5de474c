//! A program cannot multiply processes, threads or files.

use super::Lab;
use crate::support::needs;

#[test]
fn a_program_starts_no_process() {
    if !needs("gcc") {
        return;
    }
    let once = |call| format!("long child = {call}; if (child == 0) _exit(0); return child > 0;");
    let probes = [
        ("fork", once("fork()")),
        ("vfork", once("vfork()")),
        ("clone", once("syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)")),
    ];
    for lab in Lab::for_each_user() {
        lab.refuses(&probes, || {});
    }
}

/// The pause gives the launcher time to count them, and is cut short when it does.
fn threads(count: u32, pause: u32) -> String {
    format!(
        "pthread_t thread;
         for (int i = 0; i < {count}; i++)
             if (pthread_create(&thread, NULL, (void *(*)(void *))pause, NULL)) abort();
         return sleep({pause});"
    )
}

fn files(count: u32, kib: u32) -> String {
    format!(
        "static char name[16], block[{kib} << 10];
         for (int i = 0; i < {count}; i++) {{
             sprintf(name, \"%d\", i);
             int file = creat(name, 0600);
             if (write(file, block, sizeof block) != sizeof block) abort();
             close(file);
         }}
         return 0;"
    )
}

#[test]
fn many_threads_and_many_files_are_stopped_but_a_few_are_not() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        lab.probe("few_threads", &threads(8, 0));
        lab.probe("many_threads", &threads(150, 2));
        lab.probe("few_files", &files(8, 1));
        lab.probe("many_files", &files(100, 1));
        lab.probe("large_files", &files(8, 512));
        let graded = lab.grade();
        graded.of("few_threads").is("AC");
        graded.of("many_threads").is("RTE").says("128 threads");
        graded.of("few_files").is("AC");
        graded.of("many_files").is("OLE").says("64 files");
        graded.of("large_files").is("OLE");
        assert_eq!(lab.desk.path("tmp").read_dir().unwrap().count(), 0);
    }
}

/// Writes 768 KiB to each of `count` files that `opening` gives, and does `then` with each.
/// The pause gives the launcher time to count them, and is cut short when it does.
fn scratch_files(count: u32, opening: &str, then: &str) -> String {
    let pause = if count > 1 { 2000 } else { 50 };
    format!(
        "static char name[16], block[768 << 10];
         for (int i = 0; i < {count}; i++) {{
             sprintf(name, \"%d\", i);
             int file = {opening};
             if (write(file, block, sizeof block) != sizeof block) abort();
             {then}
         }}
         return usleep({pause} * 1000);"
    )
}

#[test]
fn scratch_files_are_counted_wherever_they_are_kept() {
    if !needs("gcc") {
        return;
    }
    let create = "open(name, O_RDWR | O_CREAT, 0600)";
    let map = "mmap(0, 1, PROT_READ, MAP_SHARED, file, 0); unlink(name); close(file);";
    let ways = [
        ("nameless", "fileno(tmpfile())", ""),
        ("deleted", create, "unlink(name);"),
        ("mapped", create, map),
        (
            "nested",
            "(mkdir(name, 0700), chdir(name), creat(name, 0))",
            "",
        ),
    ];
    let lab = Lab::for_each_user().last().unwrap();
    for (way, opening, then) in ways {
        lab.probe(&format!("one_{way}"), &scratch_files(1, opening, then));
        lab.probe(&format!("three_{way}"), &scratch_files(3, opening, then));
    }
    let graded = lab.grade();
    for (way, ..) in ways {
        graded.of(&format!("one_{way}")).is("AC");
        graded.of(&format!("three_{way}")).is("OLE");
    }
    assert_eq!(lab.desk.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn a_program_has_no_place_that_the_count_cannot_see() {
    if !needs("gcc") {
        return;
    }
    let masked = "struct stat made; umask(0400);
        return !mkdir(\"masked\", 0700) && !stat(\"masked\", &made) && !(made.st_mode & 0400);";
    // 2 is CLOSE_RANGE_UNSHARE.
    let own_descriptors = "return syscall(SYS_close_range, 99, 99, 2) == 0;";
    let thread = "static char stack[1 << 16];
        int flags = CLONE_VM | CLONE_SIGHAND | CLONE_THREAD;
        return clone((int (*)(void *))getpid, stack + sizeof stack, flags, NULL) > 0;";
    let probes = [
        ("unlisted", "return mkdir(\"unlisted\", 0300) == 0;".into()),
        ("masked", masked.into()),
        ("own_descriptors", own_descriptors.into()),
        ("thread", thread.into()),
    ];
    let lab = Lab::new(None);
    lab.refuses(&probes, || {});
    lab.desk.chmod("unlisted", 0o700).chmod("masked", 0o700);
}

#[test]
fn asking_for_more_stack_or_memory_changes_no_limit() {
    if !needs("gcc") {
        return;
    }
    let raise = |resource| {
        format!(
            "struct rlimit limit = {{RLIM_INFINITY, RLIM_INFINITY}};
             if (setrlimit({resource}, &limit) || getrlimit({resource}, &limit)) abort();
             return limit.rlim_cur == RLIM_INFINITY;"
        )
    };
    let probes = ["RLIMIT_STACK", "RLIMIT_AS", "RLIMIT_DATA"].map(|name| (name, raise(name)));
    Lab::new(None).refuses(&probes, || {});
}
