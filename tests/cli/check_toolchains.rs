//! `check` with the compilers and debuggers that students really have.

use crate::source::{CPP, File, edited, lacks, right_python};

#[test]
fn a_cp949_file_is_decoded_whole() {
    if lacks("python3|python") {
        return;
    }
    // In CP949 the first line is also sound UTF-8, for another letter. The second is not.
    let text = format!("칸 = 0\n칸 += 1  # 상어\n{}", right_python());
    assert_eq!(File::new("main.py", encoding_rs::EUC_KR.encode(&text).0).notes(), "");
}

#[test]
fn a_compile_error_is_about_the_typo_and_not_the_standard() {
    if lacks("g++|clang++") {
        return;
    }
    let text = "consteval int one() { return 1; }\nint main() { return shark; }";
    let refusal = File::new("a.cpp", text).check("").run().refusal();
    assert!(refusal.contains("shark;") && !refusal.contains("consteval"), "{refusal}");
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use serde_json::Value;
    use tempfile::TempDir;

    use super::*;
    use crate::run::Outcome;
    use crate::source::JAVA;

    /// A folder for the PATH, with a shell script for each tool.
    fn tools(scripts: &[(&str, &str)]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, script) in scripts {
            let path = folder.path().join(name);
            let rest = std::env::var("PATH").unwrap();
            fs::write(&path, format!("#!/bin/sh\nPATH='{rest}'\n{script}\n")).unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        folder
    }

    fn failure(file: &File, tools: &TempDir) -> Value {
        let call = file.check("--json --count 0").env("PATH", tools.path().to_str().unwrap());
        file.report(call, 1)["failure"].take()
    }

    const NO_PYTHON: (&str, &str) = ("gdb", "echo 'Python scripting is not supported' >&2; exit 1");

    #[test]
    fn lldb_watches_the_containers_of_libcxx_where_gdb_has_no_python() {
        if lacks("clang++ lldb") {
            return;
        }
        let clang = "lib=$(dirname \"$(command -v clang++)\")/../lib\n\
                     exec clang++ -stdlib=libc++ -Wl,-rpath,\"$lib\" \"$@\"";
        let tools = tools(&[("clang++", clang), ("lldb", "exec lldb \"$@\""), NO_PYTHON]);
        for layout in ["pairs", "deque", "map"] {
            let text = edited(CPP, "define LAYOUT_structs", &format!("define LAYOUT_{layout}"));
            let text = edited(&text, "\"none\"", "\"turn-not-kept\"");
            // The judge's g++ has this header, and allows this narrowing.
            let text = edited(
                &text,
                "#include <vector>",
                "#include <bits/stdc++.h>\nint wide; short narrow{wide};",
            );
            let failure = failure(&File::new("main.cpp", text), &tools);
            let summary = failure["first_wrong_step"]["summary"].as_str().unwrap_or_default();
            assert!(summary.contains("it has moved, but still faces"), "{layout}: {failure:#}");
        }
    }

    #[test]
    fn a_gdb_without_python_is_named() {
        if lacks("gcc") {
            return;
        }
        let tools = tools(&[("gcc", "exec gcc \"$@\""), NO_PYTHON]);
        let failure = failure(&File::new("a.c", "int main(void) { return 0; }"), &tools);
        let remark = failure["watched"].as_str().unwrap();
        assert!(remark.contains("gdb") && remark.contains("no lldb is installed"), "{remark}");
        assert!(cfg!(target_os = "macos") || remark.contains("without Python"), "{remark}");
    }

    #[test]
    fn java_is_watched_through_launchers() {
        if lacks("javac") {
            return;
        }
        let tools = tools(&[("javac", "exec javac \"$@\""), ("java", "exec java \"$@\"")]);
        let text = edited(JAVA, "println(search(0, 0))", "println(search(0, 0) + 1)");
        let failure = failure(&File::new("Main.java", text), &tools);
        assert!(
            failure["watched"].as_str().unwrap().starts_with("Every grid is right"),
            "{failure:#}"
        );
    }

    #[test]
    fn with_only_msvc_it_says_to_check_the_program() {
        let tools = tools(&[("cl", "exit 1")]);
        let file = File::new("a.cpp", CPP);
        let refusal = file.check("").env("PATH", tools.path().to_str().unwrap()).run().refusal();
        assert!(refusal.ends_with("teen-shark check -- program.exe\n"), "{refusal}");
    }

    #[test]
    fn an_interrupted_compiler_leaves_no_file() {
        let tools = tools(&[("g++", "touch \"$TMPDIR/cc.s\"; kill -INT $PPID; sleep 60")]);
        let file = File::new("a.cpp", CPP);
        let call = file.check("").env("PATH", tools.path().to_str().unwrap());
        assert_eq!(Outcome::of(call.spawn()).report(130), "");
        file.assert_nothing_is_left();
    }
}
