// The work of scripts\setup-qtcreator.cmd, for the script host that every Windows has.
// Arguments: SETTINGS-FOLDER CLANGD-FOLDER [--uninstall]
// The files of src/qtcreator/setup, which do the same on Linux, give the reasons.

var files = new ActiveXObject("Scripting.FileSystemObject");
var kit = parentOf(parentOf(parentOf(WScript.ScriptFullName)));
var data = kit + "\\src\\qtcreator";
var settings = WScript.Arguments.Item(0);
var clangdFile = WScript.Arguments.Item(1) + "\\config.yaml";
var creatorIni = parentOf(settings) + "\\QtCreator.ini";
var ownFolder = settings + "\\qmake-cuda";
// Where "qmake -set" keeps a property, for every Qt of the user's.
var qmakeProperties = "HKCU\\Software\\QtProject\\QMake";
var shell = new ActiveXObject("WScript.Shell");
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

function removeFolder(folder) {
    if (files.FolderExists(folder))
        files.DeleteFolder(folder, true);
}

function write(name, text) {
    makeFolder(parentOf(name));
    var file = files.CreateTextFile(name, true);
    file.Write(text);
    file.Close();
}

function readTypes(name) {
    var types = new ActiveXObject("Msxml2.DOMDocument.6.0");
    types.async = false;
    if (!(files.FileExists(name) ? types.load(name) : types.loadXML("<mime-info/>")))
        die(name + " is not well-formed XML. Fix it or move it away, then try again.");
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

// The user's clangd settings, with this text in place of qmake-cuda's block.
function withClangdBlock(block) {
    var own = read(clangdFile).replace(/# From qmake-cuda's setup-qtcreator[\s\S]*?# End of qmake-cuda's block\.\r?\n?/, "");
    if (/# From qmake-cuda's setup-qtcreator/.test(own))
        die("qmake-cuda's block in " + clangdFile + " has lost its last line. Delete the block, then try again.");
    // A byte order mark stays in front. Files are read in the ANSI code page, which gives it no one spelling.
    var mark = own.match(/^[^\x00-\x7f]*/)[0];
    return mark + block + own.substr(mark.length);
}

function clangdBlock() {
    var header = (ownFolder + "\\toolkit.h").replace(/\\/g, "/").replace(/[^ -~]/g, function (character) {
        return "\\u" + (0x10000 + character.charCodeAt(0)).toString(16).substr(1);
    });
    return read(data + "\\setup\\clangd.yaml").split("@HEADER@").join(header);
}

function writeIfChanged(name, text) {
    if (text == read(name))
        return;
    if (text == "")
        files.DeleteFile(name);
    else
        write(name, text);
}

// QtCreator.ini, with these in place of qmake-cuda's output parser. Parsers are numbered without gaps.
function withParsers(added) {
    var id = "\\0q\\0m\\0\\x61\\0k\\0\\x65\\0-\\0\\x63\\0u\\0\\x64\\0\\x61";
    var ini = read(creatorIni);
    if (added.length == 0 && ini.indexOf(id) < 0)
        return ini;
    var lines = ini == "" ? [] : ini.replace(/\r?\n$/, "").split("\n");
    var kept = [], parsers = [], section = "", start = 0, count = 0;
    for (var i = 0; i < lines.length; i++) {
        var line = lines[i].replace(/\r$/, "");
        if (line.charAt(0) == "[")
            section = line;
        var entry = section == "[ProjectExplorer]" && line.match(/^Settings\\CustomParser(\d+|Count)=(.*)/);
        if (!entry)
            kept.push(line);
        else if (entry[1] == "Count")
            count = Number(entry[2]);
        else if (entry[2].indexOf(id) < 0)
            parsers[Number(entry[1])] = entry[2];
        if (line == "[ProjectExplorer]")
            start = kept.length;
    }
    var values = parsers.slice(0, count).concat(added), entries = [];
    for (i = 0; i < values.length; i++) {
        if (values[i])
            entries.push("Settings\\CustomParser" + entries.length + "=" + values[i]);
    }
    if (entries.length > 0)
        entries.push("Settings\\CustomParserCount=" + entries.length);
    start = start || kept.push("[ProjectExplorer]");
    return kept.slice(0, start).concat(entries, kept.slice(start)).join("\r\n") + "\r\n";
}

function install(types, defaults) {
    if (/[#$%]/.test(kit))
        die("a .pro file cannot name " + kit + ". Move qmake-cuda to a path with none of # $ %");
    var made = read(changesFile);
    writeIfChanged(clangdFile, withClangdBlock(clangdBlock()));
    write(ownFolder + "\\toolkit.h", read(data + "\\setup\\toolkit.h"));
    WScript.Echo("Code model: CUDA files are read as CUDA, by a block in " + clangdFile);

    writeIfChanged(creatorIni, withParsers([read(data + "\\setup\\parser.ini").match(/parser=([^\r\n]*)/)[1]]));
    WScript.Echo("Output parser: CUDA findings");

    removeFolder(wizards);
    makeFolder(parentOf(wizards));
    files.CopyFolder(data + "\\wizards", wizards);
    shell.RegWrite(qmakeProperties + "\\QMAKE_CUDA_PREFIX", kit.replace(/\\/g, "/"), "REG_SZ");
    WScript.Echo("Wizards: console and Widgets applications, a library, a test, a source and a header");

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
    writeIfChanged(clangdFile, withClangdBlock(""));
    writeIfChanged(creatorIni, withParsers([]));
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
    removeFolder(wizards);
    removeFolder(ownFolder);
    // Unlike RegDelete, this lets the value be gone already.
    shell.Run("reg delete " + qmakeProperties + " /v QMAKE_CUDA_PREFIX /f", 0, true);
    WScript.Echo("qmake-cuda is removed from " + settings);
}

var count = WScript.Arguments.Count() - 2;
if (count > 1 || (count == 1 && WScript.Arguments.Item(2) != "--uninstall"))
    die("the only option is --uninstall");
try {
    (count == 0 ? install : uninstall)(readTypes(typesFile), readTypes(data + "\\setup\\mimetypes.xml"));
} catch (error) {
    // The script host itself would exit with 0.
    die("cannot change " + settings + ": " + error.message);
}
