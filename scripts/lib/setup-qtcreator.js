// The work of scripts\setup-qtcreator.cmd, for the script host that every Windows has.
// Arguments: SETTINGS-FOLDER [--uninstall]

var files = new ActiveXObject("Scripting.FileSystemObject");
var kit = parentOf(parentOf(parentOf(WScript.ScriptFullName)));
var data = kit + "\\src\\qtcreator";
var settings = WScript.Arguments.Item(0);
var wizards = settings + "\\templates\\wizards\\qmake-cuda";
var typesFile = settings + "\\mimetypes\\modifiedmimetypes.xml";
// One line "add|remove TYPE PATTERN" for each change that was made, so that --uninstall leaves a
// pattern that the user had set before.
var changesFile = wizards + "\\mime-changes.txt";

// Qt Creator writes only C++ files into SOURCES and HEADERS.
var CHANGES = [
    "remove text/vnd.nvidia.cuda.csrc *.cu",
    "remove application/cu-seeme *.cu",
    "add text/x-c++src *.cu",
    "add text/x-c++hdr *.cuh",
    "add text/x-c++hdr *.cuinc",
    "add text/x-c++hdr *.curnel"
];

function die(message) {
    WScript.Echo("setup-qtcreator: " + message);
    WScript.Quit(1);
}

function parentOf(path) {
    return files.GetParentFolderName(path);
}

function makeFolder(folder) {
    if (files.FolderExists(folder))
        return;
    makeFolder(parentOf(folder));
    files.CreateFolder(folder);
}

function read(name) {
    if (!files.FileExists(name) || files.GetFile(name).Size == 0)
        return "";
    var file = files.OpenTextFile(name);
    var text = file.ReadAll();
    file.Close();
    return text;
}

function write(name, text) {
    var file = files.CreateTextFile(name, true);
    file.Write(text);
    file.Close();
}

function readTypes(name) {
    var types = new ActiveXObject("Msxml2.DOMDocument.6.0");
    types.async = false;
    if (!(files.FileExists(name) ? types.load(name) : types.loadXML("<mime-info/>")))
        die(name + " is not well-formed XML. Mend it or move it away, then try again.");
    return types;
}

function entryFor(type, types) {
    return types.selectSingleNode("//mime-type[@type='" + type + "']");
}

// Returns false if there is nothing to change.
function changePattern(entry, adds, pattern) {
    var old = ";" + entry.getAttribute("pattern") + ";";
    if ((old.indexOf(";" + pattern + ";") >= 0) == adds)
        return false;
    var patterns = adds ? old + pattern : old.replace(";" + pattern + ";", ";");
    entry.setAttribute("pattern", patterns.replace(/^;+|;+$/g, ""));
    return true;
}

function installWizards() {
    makeFolder(wizards);
    files.CopyFolder(data + "\\wizards\\console", wizards + "\\console");
    files.CopyFolder(data + "\\wizards\\source", wizards + "\\source");
    files.CopyFile(kit + "\\features\\cuda\\ide\\clangd.yaml", wizards + "\\console\\clangd.yaml");
    // Qt Creator reads a template as UTF-8, which cannot be written here.
    var root = kit.replace(/\\/g, "/").replace(/[^ -~]/g, function (character) {
        return "%{JS: String.fromCharCode(" + character.charCodeAt(0) + ")}";
    });
    var project = wizards + "\\console\\project.pro";
    write(project, read(project).replace("@KIT_ROOT@", root));
    WScript.Echo('Wizards: "Qt CUDA Console Application" and "CUDA Source File"');
}

function install(types, defaults) {
    if (/[#$%]/.test(kit))
        die("a .pro file cannot name " + kit + ". Move qmake-cuda to a path with none of # $ %");
    installWizards();
    var made = read(changesFile);
    for (var i = 0; i < CHANGES.length; i++) {
        var change = CHANGES[i].split(" ");
        var entry = entryFor(change[1], types)
            || types.documentElement.appendChild(entryFor(change[1], defaults).cloneNode(true));
        if (changePattern(entry, change[0] == "add", change[2]))
            made += CHANGES[i] + "\n";
    }
    write(changesFile, made);
    makeFolder(parentOf(typesFile));
    types.save(typesFile);
    WScript.Echo("File types: .cu is a C++ source; .cuh, .cuinc and .curnel are C++ headers");
    WScript.Echo("Qt Creator is set up from its next start, in " + settings);
}

function uninstall(types, defaults) {
    var made = read(changesFile).match(/.+/g) || [];
    for (var i = 0; i < made.length; i++) {
        var change = made[i].split(" ");
        var entry = entryFor(change[1], types);
        // An entry that says no more than Qt Creator's own is not needed.
        if (entry && changePattern(entry, change[0] != "add", change[2])
            && entry.xml.replace(/\s/g, "") == entryFor(change[1], defaults).xml.replace(/\s/g, ""))
            types.documentElement.removeChild(entry);
    }
    if (made.length > 0 && files.FileExists(typesFile))
        types.save(typesFile);
    if (files.FolderExists(wizards))
        files.DeleteFolder(wizards, true);
    WScript.Echo("qmake-cuda is removed from " + settings);
}

var count = WScript.Arguments.Count() - 1;
if (count > 1 || (count == 1 && WScript.Arguments.Item(1) != "--uninstall"))
    die("the only option is --uninstall");
try {
    (count == 0 ? install : uninstall)(readTypes(typesFile), readTypes(data + "\\setup\\mimetypes.xml"));
} catch (error) {
    // The script host itself would exit with 0.
    die("cannot change " + settings + ": " + error.message);
}
