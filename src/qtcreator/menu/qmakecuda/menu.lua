-- The actions of Tools > CUDA, each of which only calls a make target.

local Action = require("Action")
local Macro = require("Macro")
local Menu = require("Menu")
local MessageManager = require("MessageManager")
local Process = require("Process")
local Project = require("Project")
local TaskHub = require("TaskHub")
local Utils = require("Utils")

local CATEGORY = "QmakeCuda.Kernels"
local ICON = PluginSpec.pluginDirectory:resolvePath("kernel.png")
-- Clean ends as a build does, and nothing must be compiled after it.
local IF_BUILT = "find . -name '*.cuda.o' | grep -q . && "

-- The make that is writing the report.
---@type Process?
local reporter

---@return string
local function buildFolder()
    return Macro.expand("%{ActiveProject:BuildConfig:Path}")
end

---@param folder string
---@param target string
---@return boolean
local function hasTarget(folder, target)
    local makefile <close> = io.open(folder .. "/Makefile")
    return makefile ~= nil and makefile:read("a"):find("\n" .. target .. ":", 1, true) ~= nil
end

---@param target string
local function complainOfMissing(target)
    MessageManager.writeDisrupting(
        "There is no " .. target .. " in " .. buildFolder() .. ". Build a project that uses qmake-cuda first.")
end

---@param output string
---@return boolean found Whether it had any message.
local function showMarks(output)
    TaskHub.clearTasks(CATEGORY)
    -- The build has shown a failed compiler's messages already.
    if output:find(": error: ", 1, true) then
        return false
    end
    local found = false
    for line in output:gmatch("[^\n]+") do
        local file, number, kind, text = line:match("^(/[^:]+):(%d+):[%d:]* (%a+): (.+)")
        if kind == "note" or kind == "warning" then
            found = true
            -- Only an error or a warning gets a mark, so a note differs by its icon.
            TaskHub.addTask(TaskHub.Task.create({
                type = TaskHub.TaskType.Warning,
                icon = kind == "note" and ICON or nil,
                options = TaskHub.Option.AddTextMark,
                category = CATEGORY,
                description = text,
                file = file,
                line = tonumber(number),
            }))
        end
    end
    return found
end

local function stopReport()
    local running = reporter
    reporter = nil
    if running and running:isRunning() then
        -- The callback keeps the process from being collected before it has ended.
        running:stop_cb(function() return running end)
    end
end

---@param isAsked boolean Whether the user chose it from the menu.
local function report(isAsked)
    stopReport()
    if not hasTarget(buildFolder(), "cuda-report") then
        TaskHub.clearTasks(CATEGORY)
        return isAsked and complainOfMissing("cuda-report")
    end
    local pieces = {}
    local function collect(text) table.insert(pieces, text) end
    local process
    process = Process.create({
        command = Utils.FilePath.fromUserInput("/bin/sh"),
        arguments = { "-c", (isAsked and "" or IF_BUILT) .. "exec make -s cuda-report" },
        workingDirectory = Utils.FilePath.fromUserInput(buildFolder()),
        stdout = collect,
        stderr = collect,
        onFinished = function()
            if reporter ~= process then
                return
            end
            local output = table.concat(pieces)
            local found = showMarks(output)
            if isAsked and found then
                TaskHub.requestPopup()
            elseif isAsked then
                MessageManager.writeDisrupting(output)
            end
        end,
    })
    reporter = process
    process:start_cb(function() end)
end

-- Builds, and runs the active run configuration's program through the target, in Application Output.
---@param target string
local function runThrough(target)
    local project = Project.startupProject()
    local configuration = project and project:activeRunConfiguration()
    if not configuration or not hasTarget(buildFolder(), target) then
        return complainOfMissing(target)
    end
    local runnable = configuration.runnable
    -- Of a subdirs project's programs, only the chosen one should run.
    local folder = runnable.commandLine.executable:parentDir():nativePath()
    local arguments = runnable.commandLine.arguments:gsub("%$", "$$")
    local make = Utils.CommandLine()
    make.executable = Utils.FilePath.fromUserInput("make")
    for _, word in ipairs({ "-s", "-C", hasTarget(folder, target) and folder or buildFolder(), target, "ARGS=" .. arguments }) do
        make:addArgument(word)
    end
    runnable.commandLine = make
    Project.runStartupProject(runnable, target)
end

---@param id string
---@param text string
---@param key string
---@param onTrigger function
local function addAction(id, text, key, onTrigger)
    Action.create("QmakeCuda." .. id, {
        text = text,
        defaultKeySequence = "Alt+K," .. key,
        containers = { "QmakeCuda.Menu" },
        onTrigger = onTrigger,
    })
end

local function create()
    TaskHub.addCategory({ id = CATEGORY, displayName = "CUDA Kernels", description = "The output of make cuda-report." })
    Menu.create("QmakeCuda.Menu", { title = "CUDA", containers = { "QtCreator.Menu.Tools" } })
    addAction("Report", "Kernel Report", "R", function() report(true) end)
    -- An extension cannot open a file, and an external tool can.
    addAction("Ptx", "PTX at Cursor", "P", function() Action.trigger("Tools.External.qmake-cuda.ptx") end)
    addAction("Sass", "SASS at Cursor", "S", function() Action.trigger("Tools.External.qmake-cuda.sass") end)
    addAction("Sanitize", "Run under compute-sanitizer", "C", function() runThrough("cuda-sanitize") end)
    addAction("Profile", "Profile", "T", function() runThrough("cuda-profile") end)
end

---@param project Project
---@param isBuilding boolean
local function followBuild(project, isBuilding)
    if project ~= Project.startupProject() then
        return
    end
    stopReport()
    if not isBuilding then
        report(false)
    end
end

return { create = create, followBuild = followBuild }
