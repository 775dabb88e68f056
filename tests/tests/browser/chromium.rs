//! Runs `page.js` in headless Chromium, on its software adapter and without a network.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const FLAGS: &[&str] = &[
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--enable-logging=stderr",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--disable-gpu-watchdog",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

/// The page's answer to each of `jobs`, which are JavaScript objects.
pub fn answers(jobs: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("const jobs = [{}];\n{}", jobs.join(",\n"), include_str!("page.js"));
    let page = folder.path().join("index.html");
    std::fs::write(folder.path().join("page.js"), script).unwrap();
    std::fs::write(&page, "<script src=page.js></script>").unwrap();

    // `timeout` ends a browser that hangs, and passes a signal on to all of its processes.
    let mut browser = Command::new("timeout")
        .args(["3600", "chromium"])
        .args(FLAGS)
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(&page)
        // It brings its own Vulkan driver and loader.
        .env_remove("VK_DRIVER_FILES")
        .env_remove("LD_LIBRARY_PATH")
        .stderr(Stdio::piped())
        .spawn()
        .expect("`timeout` is installed");
    let mut answers = Vec::new();
    for line in BufReader::new(browser.stderr.take().unwrap()).lines().map_while(Result::ok) {
        if line.contains("@end@") {
            break;
        } else if let Some((_, rest)) = line.split_once("@answer ") {
            answers.push(decoded(rest.split('@').next().unwrap()));
        }
    }
    Command::new("sh").args(["-c", &format!("kill {}", browser.id())]).status().unwrap();
    browser.wait().unwrap();
    assert_eq!(answers.len(), jobs.len(), "Chromium's last answer was {:?}", answers.last());
    answers
}

/// Undoes `encodeURIComponent`, for ASCII.
fn decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut plain = parts.next().unwrap().to_owned();
    for part in parts {
        plain.push(u8::from_str_radix(&part[..2], 16).unwrap().into());
        plain += &part[2..];
    }
    plain
}
