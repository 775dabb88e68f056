//! The crates work from their packages and from a git repository, without the checkout.

use std::fs;
use std::process::Command;

use crate::user_crate::{UserCrate, Way, repository, scratch, succeed};

const CRATES: [&str; 4] = ["hlsl-core", "hlsl-build", "hlsl-macros", "hlsl-lsp"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn using_both_ways(name: &str) -> UserCrate {
    let user = UserCrate::new(name, Way::Script);
    user.program(
        r#"assert_eq!(shaders::a::SPIRV, hlsl_macros::include_hlsl_words!("a.hlsl"));
        print!("{}", width(shaders::a::SPIRV));"#,
    );
    user
}

#[test]
#[ignore = "it builds the compiler again, so tests/platforms/packages runs it"]
fn a_crate_builds_against_the_packages() {
    let user = using_both_ways("packaged");
    let mut package = user.cargo("package");
    package.current_dir(repository()).args(["--no-verify", "--allow-dirty"]);
    succeed(package.args(CRATES.iter().flat_map(|name| ["-p", name])));

    // The system's folder has no workspace above it that the packages could lean on.
    let unpacked = tempfile::tempdir().unwrap();
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in CRATES {
        let archive = scratch().join(format!("target/package/{name}-{VERSION}.crate"));
        succeed(Command::new("tar").arg("-xzf").arg(archive).current_dir(&unpacked));
        let folder = unpacked.path().join(format!("{name}-{VERSION}"));
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            assert_eq!(fs::read(folder.join(licence)).unwrap(), fs::read(repository().join(licence)).unwrap());
        }
        assert!(folder.join("README.md").is_file());
        patches += &format!("{name} = {{ path = {folder:?} }}\n");
    }
    user.depend(|_| format!("{VERSION:?}"), &patches);
    assert_eq!(user.run(), "1");
}

#[test]
#[ignore = "it builds the compiler again, so tests/platforms/packages runs it"]
fn a_crate_builds_against_a_git_url() {
    let user = using_both_ways("git");
    let remote = scratch().join("remote.git");
    let _ = fs::remove_dir_all(&remote);
    succeed(Command::new("git").args(["init", "--bare"]).arg(&remote));
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(repository()).env("GIT_DIR", &remote).env("GIT_WORK_TREE", repository());
        git.env_remove("GIT_INDEX_FILE");
        // The same files give the same commit, which Cargo then checks out and builds only once.
        for role in ["AUTHOR", "COMMITTER"] {
            for (key, value) in [("NAME", "test"), ("EMAIL", "test@example.com"), ("DATE", "2020-01-01T00:00:00Z")] {
                git.env(format!("GIT_{role}_{key}"), value);
            }
        }
        succeed(git.args(arguments))
    };
    git(&[&["add", "Cargo.toml"][..], &CRATES].concat());
    git(&["commit", "--no-gpg-sign", "--no-verify", "-m", "The crates"]);

    let url = format!("file:///{}", remote.display().to_string().replace('\\', "/").trim_start_matches('/'));
    user.depend(|_| format!("{{ git = {url:?} }}"), "");
    // Offline, Cargo does not fetch even a local repository.
    assert_eq!(succeed(user.cargo("run").env_remove("CARGO_NET_OFFLINE")).0, "1");
}
