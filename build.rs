//! Gives the Windows programs their icon and version, which Explorer and the taskbar show.

fn main() {
    println!("cargo::rerun-if-changed=icons/gpss-canvas.ico");
    // The resource compiler comes with the Windows SDK, so this needs Windows as the host too.
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("icons/gpss-canvas.ico").set("ProductName", "GPSS Canvas");
        if let Err(error) = resource.set("FileDescription", "GPSS Canvas").compile() {
            println!("cargo::warning=the programs will have no icon: {error}");
        }
    }
}
