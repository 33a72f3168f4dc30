-- Tools > CUDA. Qt Creator reads this table with most of Lua left out, so the work is in menu.lua.

---@type table?
local menu

return {
    Id = "qmakecuda",
    Name = "QmakeCuda",
    Version = "1.0.0",
    CompatVersion = "1.0.0",
    VendorId = "qmakecuda",
    Vendor = "qmake-cuda",
    Category = "C++",
    Description = "CUDA's tools for projects that use qmake-cuda, and a report beside each kernel.",
    Type = "Script",
    Dependencies = { { Id = "lua", Name = "Lua", Version = "15.0.0" } },
    setup = function()
        -- Before version 17 an extension has no menus, and the external tools serve alone.
        if pcall(require, "Menu") and pcall(require, "TaskHub") then
            menu = require("menu")
            menu.create()
        end
    end,
    hooks = {
        projects = {
            buildStateChanged = function(project, isBuilding)
                if menu then
                    menu.followBuild(project, isBuilding)
                end
            end,
        },
    },
}
