use proptest::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::model::MIB;

const LIMITS: Limits = Limits {
    bytes: 10_000,
    entries: 10,
    depth: 2,
    is_lenient: false,
};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, files)
}

fn zip_by(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(method);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A zip of one empty file, whose name and extra field are exactly these bytes.
fn raw_zip(name: &[u8], extra: &[u8]) -> Vec<u8> {
    let sizes = [name.len() as u8, 0, extra.len() as u8, 0];
    let local = [b"PK\x03\x04\x14", &[0; 21][..], &sizes, name, extra].concat();
    let start = b"PK\x01\x02\x14\0\x14";
    let central = [start, &[0; 21][..], &sizes, &[0; 14], name, extra].concat();
    let places = [central.len() as u8, 0, 0, 0, local.len() as u8, 0, 0, 0];
    let end = b"PK\x05\x06\0\0\0\0\x01\0\x01\0";
    [&local[..], &central, end, &places, &[0; 2]].concat()
}

fn open(bytes: Vec<u8>) -> Result<Archive, ArchiveError> {
    open_within(bytes, LIMITS)
}

fn open_within(bytes: Vec<u8>, limits: Limits) -> Result<Archive, ArchiveError> {
    let source = Box::new(Cursor::new(bytes));
    Archive::new(source, "a.zip", limits, CodePage::default(), &mut 0)?.without_links()
}

fn tar(name: &str, bytes: &[u8]) -> Vec<u8> {
    tar_of(&[(name, bytes)])
}

fn tar_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

fn seven_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for &(name, bytes) in files {
        let entry = sevenz_rust2::ArchiveEntry::new_file(name);
        writer.push_archive_entry(entry, Some(bytes)).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn stored_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_by(CompressionMethod::Stored, files)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read_all(archive: &mut Archive) -> Result<Vec<Vec<u8>>, ArchiveError> {
    let entries = archive.entries().to_vec();
    entries.iter().map(|entry| archive.read(entry)).collect()
}

fn refusal(bytes: Vec<u8>) -> String {
    let outcome = open(bytes).and_then(|mut archive| read_all(&mut archive));
    outcome.unwrap_err().to_string()
}

/// Overwrites bytes of the first central header.
fn patched(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let at = zip.windows(4).position(|w| w == b"PK\x01\x02").unwrap() + offset;
    zip[at..at + bytes.len()].copy_from_slice(bytes);
    zip
}

#[test]
fn names_are_decoded_however_they_were_written() {
    let name = |bytes| open(bytes).unwrap().entries()[0].name.clone();
    assert_eq!(name(zip(&[("./Ta\u{306}u\\a.c", b"")])), "Tău/a.c");
    assert_eq!(name(raw_zip("Tău".as_bytes(), b"")), "Tău");
    assert_eq!(name(raw_zip(b"\xb8tef\xc7ni\xee\xc7", b"")), "Ştefăniţă");
    // 0xE8B7BE43 is the CRC-32 of "a".
    let field = [b"\x75\x70\x07\0\x01\x43\xbe\xb7\xe8", "ă".as_bytes()].concat();
    assert_eq!(name(raw_zip(b"a", &field)), "ă");
}

#[test]
fn another_code_page_can_be_chosen() {
    let decode = |page: &str, raw| page.parse::<CodePage>().map(|page| page.decode(raw));
    assert_eq!(decode("CP437", b"\xa4\xff").unwrap(), "ñ\u{a0}");
    assert_eq!(decode("850", b"\xc6\xff").unwrap(), "ã\u{a0}");
    assert_eq!(decode("1250", b"\xe3\xba").unwrap(), "ăş");
    assert_eq!(decode("866", b"\x80\xef").unwrap(), "Ая");
    assert!(decode("utf-16", b"ab").is_err() && decode("", b"ab").is_err());
}

#[test]
fn each_fault_is_named() {
    let one = || zip(&[("a.c", &[b'x'; 100])]);
    let names: Vec<_> = (0..11).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&name[..], &b""[..])).collect();
    for (bytes, words) in [
        (one()[..50].to_vec(), "a.zip: it is damaged"),
        (patched(one(), 8, &[1]), "a.c: it is encrypted"),
        (patched(one(), 10, &[14]), "a.c: its compression method"),
        (patched(one(), 16, &[0; 4]), "a.c: it is damaged"),
        (patched(one(), 24, &[99]), "a.c: it is damaged"),
        (patched(one(), 24, &[101]), "a.c: it is damaged"),
        (patched(one(), 24, &[0, 0, 1]), "a.c: it unpacks to more"),
        (
            patched(patched(one(), 5, &[3]), 40, &[0xff, 0xa1]),
            "a.c: this is a link",
        ),
        (zip(&many), "limit of 10 files"),
        (zip(&[("a/b", b""), ("a\\b", b"")]), "the same name"),
    ] {
        let refusal = refusal(bytes);
        assert!(refusal.contains(words), "{refusal}");
    }
    for name in [
        "../a",
        "a/../../b",
        "/a",
        "\\a",
        "a\\..\\..\\b",
        "C:\\a",
        "./C:a",
    ] {
        assert!(refusal(zip(&[(name, b"")])).contains("outside the folder"));
    }
}

#[test]
fn limits_hold_across_nesting() {
    let large = zip(&[("a", &[0; 6000])]);
    let deep = zip(&[("c.zip", &large)]);
    let mut outer = open(zip(&[("1", &large), ("2", &large), ("3", &deep)])).unwrap();
    let entries = outer.entries().to_vec();
    let first = outer.nested(&entries[0], LIMITS, read_all);
    assert_eq!(first.unwrap(), [[0; 6000]]);
    let second = outer.nested(&entries[1], LIMITS, read_all);
    assert!(second.unwrap_err().to_string().contains("more than"));
    let third = outer.nested(&entries[2], LIMITS, |inner| {
        inner.nested(&inner.entries()[0].clone(), LIMITS, read_all)
    });
    assert!(third.unwrap_err().to_string().contains("too deep"));
}

#[test]
fn a_tar_reads_as_a_zip_does() {
    let plain = tar("p/a.c", b"int n;");
    let mut packed = gzip(&plain);
    for bytes in [plain, packed.clone()] {
        let mut archive = open(bytes).unwrap();
        assert_eq!(archive.entries()[0].name, "p/a.c");
        assert_eq!(read_all(&mut archive).unwrap(), [b"int n;"]);
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert!(refusal(packed).contains("damaged"));
    assert!(refusal(gzip(&tar("a", &[0; 20_000]))).contains("unpacks to more"));
}

#[test]
fn what_is_unpacked_counts_even_if_it_is_left_out() {
    let lenient = Limits {
        is_lenient: true,
        ..LIMITS
    };
    let hidden = gzip(&tar(".git/a", &[0; 5000]));
    let mut outer = open_within(zip(&[("1", &hidden), ("2", &hidden)]), lenient).unwrap();
    let entries = outer.entries().to_vec();
    assert!(outer.nested(&entries[0], lenient, |_| Ok(())).is_ok());
    let second = outer.nested(&entries[1], lenient, |_| Ok(()));
    assert!(
        second
            .unwrap_err()
            .to_string()
            .contains("Unpack the outer zip")
    );
}

#[test]
fn an_archive_that_is_cut_anywhere_loses_no_file_in_silence() {
    let inner = zip(&[("a.c", b"int a;")]);
    let files = [
        ("ana.zip", &inner[..]),
        ("dan.c", b"int d;"),
        ("eva.c", b""),
    ];
    let plain = tar_of(&files);
    let in_two_parts = [gzip(&plain[..1024]), gzip(&plain[1024..])].concat();
    for whole in [stored_zip(&files), seven_zip(&files), in_two_parts, plain] {
        let read = |bytes: &[u8]| open(bytes.to_vec()).and_then(|mut it| read_all(&mut it));
        let expected = read(&whole).unwrap();
        assert_eq!(expected.len(), files.len());
        for length in 0..whole.len() {
            match read(&whole[..length]) {
                Ok(found) => assert_eq!(found, expected, "cut at {length}"),
                Err(error) => assert!(error.to_string().contains("cut short"), "{error}"),
            }
        }
    }
}

#[test]
fn a_tar_with_a_hole_or_a_name_twice_is_refused() {
    let mut holed = tar_of(&[("a", b"1"), ("b", b"2"), ("c", b"3")]);
    holed[1024..2048].fill(0);
    assert!(refusal(holed).contains("damaged"));
    assert!(refusal(tar_of(&[("a", b"1"), ("a", b"2")])).contains("the same name"));
}

const ROOMY: Limits = Limits {
    bytes: 16 * MIB,
    is_lenient: true,
    ..LIMITS
};

#[test]
fn a_long_name_costs_only_its_file() {
    let long = |end| format!("ana/{}{end}", "a".repeat(70_000));
    let (first, second) = (long(1), long(2));
    let files = [(&first[..], &b"1"[..]), (&second, b"2"), ("dan/a.c", b"3")];
    for bytes in [tar_of(&files), seven_zip(&files)] {
        let archive = open_within(bytes, ROOMY).unwrap();
        let names = Vec::from_iter(archive.entries().iter().map(|it| &it.name));
        assert_eq!(names, ["ana/…", "dan/a.c"]);
    }
}

#[test]
fn a_huge_header_or_list_is_refused_before_it_is_held() {
    let names = Vec::from_iter((0..1200).map(|number| format!(".git/{number:0900}")));
    let many = Vec::from_iter(names.iter().map(|name| (&name[..], &b""[..])));
    let mut pax = tar::Builder::new(Vec::new());
    let huge = vec![b'a'; 5 << 20];
    pax.append_pax_extensions([("comment", &huge[..])]).unwrap();
    for bytes in [
        tar(str::from_utf8(&huge).unwrap(), b""),
        pax.into_inner().unwrap(),
        tar_of(&many),
        stored_zip(&many),
    ] {
        let refusal = open_within(bytes, ROOMY).err().unwrap().to_string();
        assert!(refusal.contains("list of files is too large"), "{refusal}");
    }
}

#[test]
fn a_full_temporary_disk_is_not_the_archives_fault() {
    let files = [("a.c", &[b'x'; 500][..])];
    for free in [0, 200, 560] {
        for (stream, bytes) in [
            (formats::Stream::SevenZip, seven_zip(&files)),
            (formats::Stream::Tar, tar_of(&files)),
        ] {
            let mut disk = vec![0; free];
            let to = repack::Repacked::new(&mut disk[..], MIB);
            let fault = formats::repack(stream, Cursor::new(bytes), to, &mut 10_000).unwrap_err();
            let refusal = fault.of("a.7z", None).to_string();
            assert!(refusal.contains("the temporary folder"), "{refusal}");
        }
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::config(4))]

    #[test]
    fn a_changed_byte_never_gives_other_content(at: prop::sample::Index, byte: u8) {
        let mut bytes = zip(&[("a.c", b"int main() {}")]);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(files) = open(bytes).and_then(|mut archive| read_all(&mut archive)) {
            prop_assert_eq!(files.iter().find(|file| *file != b"int main() {}"), None);
        }
    }

    #[test]
    fn an_accepted_name_stays_inside(name in r"[a./\\:]{0,8}") {
        if let Some(path) = names::relative(&name) {
            let mut parts = Path::new(&path).components();
            prop_assert!(parts.all(|part| matches!(part, std::path::Component::Normal(_))));
        }
    }
}
