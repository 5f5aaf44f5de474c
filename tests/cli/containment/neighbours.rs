//! A program reaches no listener and no other process, and inherits nothing from cairn's caller.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::ExitStatusExt;

use super::Lab;
use crate::support::{Outcome, needs};

#[test]
fn a_program_reaches_no_listener() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let stream = UnixListener::bind(lab.desk.path("stream")).unwrap();
        let datagram = UnixDatagram::bind(lab.desk.path("datagram")).unwrap();
        tcp.set_nonblocking(true).unwrap();
        udp.set_nonblocking(true).unwrap();
        stream.set_nonblocking(true).unwrap();
        datagram.set_nonblocking(true).unwrap();
        let heard = || {
            [
                tcp.accept().is_ok(),
                udp.recv(&mut [0]).is_ok(),
                stream.accept().is_ok(),
                datagram.recv(&mut [0]).is_ok(),
            ]
        };

        let port = |address: std::net::SocketAddr| {
            let port = address.port();
            format!(
                "struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};"
            )
        };
        let path = |name| {
            format!(
                "struct sockaddr_un to = {{AF_UNIX, {}}};",
                lab.literal(name)
            )
        };
        let connect = |to: String, family| {
            format!(
                "{to} return !connect(socket({family}, SOCK_STREAM, 0), (void *)&to, sizeof to);"
            )
        };
        let send = |to: String, opening| {
            format!(
                "{to} int s[2]; {opening}; return sendto(*s, \"x\", 1, 0, (void *)&to, sizeof to) == 1;"
            )
        };
        let probes = [
            ("tcp", connect(port(tcp.local_addr().unwrap()), "AF_INET")),
            (
                "udp",
                send(
                    port(udp.local_addr().unwrap()),
                    "*s = socket(AF_INET, SOCK_DGRAM, 0)",
                ),
            ),
            ("unix", connect(path("stream"), "AF_UNIX")),
            (
                "pair",
                send(path("datagram"), "socketpair(AF_UNIX, SOCK_DGRAM, 0, s)"),
            ),
        ];
        lab.refuses(&probes, || assert_eq!(heard(), [false; 4]));
        assert_eq!(heard(), [true; 4]);
    }
}

#[test]
fn a_program_disturbs_no_other_process() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        // It ends with the test, which holds its input.
        let mut cat = lab.command("cat");
        let mut canary = cat.stdin(std::process::Stdio::piped()).spawn().unwrap();
        let pid = canary.id();
        let state = || {
            let read = |file| fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap();
            let nice = read("stat").split(' ').nth(18).unwrap().to_owned();
            (nice, read("limits"))
        };
        let before = state();
        let probes = [
            (
                "renice",
                format!("return !setpriority(PRIO_PROCESS, {pid}, 19);"),
            ),
            (
                "prlimit",
                format!("return !prlimit({pid}, RLIMIT_NOFILE, &(struct rlimit){{9, 9}}, 0);"),
            ),
            (
                "tgkill",
                format!("return !syscall(SYS_tgkill, {pid}, {pid}, SIGCONT);"),
            ),
            (
                "sigqueue",
                format!("return !sigqueue({pid}, SIGCONT, (union sigval){{0}});"),
            ),
            ("kill", format!("return !kill({pid}, SIGKILL);")),
        ];
        lab.refuses(&probes, || {
            assert!(canary.try_wait().unwrap().is_none());
            assert_eq!(state(), before);
        });
        assert_ne!(state().1, before.1);
        assert_eq!(canary.wait().unwrap().signal(), Some(libc::SIGKILL));
    }
}

#[test]
fn a_program_inherits_no_descriptor_and_no_variable() {
    if !needs("gcc") {
        return;
    }
    let script = "exec 7>>canary; export CANARY=1; exec \"$@\"";
    let wrapper = ["sh", "-c", script, "sh"];
    let probes = [
        ("write", "return write(7, \"x\", 1) == 1;"),
        (
            "descriptors",
            "for (int d = 3; d < 1024; d++) if (fcntl(d, F_GETFD) >= 0) return 1; return 0;",
        ),
        (
            "environment",
            r#"return strcmp(environ[0], "TMPDIR=.") || environ[1];"#,
        ),
    ];
    for lab in Lab::for_each_user() {
        let canary = || fs::read_to_string(lab.desk.path("canary")).unwrap();
        for (name, attempt) in probes {
            lab.probe(name, attempt);
        }
        let graded = lab.grade_under(&wrapper, &[]);
        assert_eq!(canary(), "");
        for (name, _) in probes {
            graded.of(name).is("AC");
            let program = lab.build(name);
            Outcome::of(lab.command("sh").args(&wrapper[1..]).arg(program)).prints("done");
        }
        assert_eq!(canary(), "x");
    }
}
