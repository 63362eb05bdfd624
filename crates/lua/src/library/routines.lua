-- The parts of the library that call back into the program, in the order of `Routine`.
-- Being Lua, they can be paused like any other code. They see only the language's built-ins.

function foreach(list, action)
 for item in all(list) do action(item) end
end

function call_with_text(builtin, value, ...)
 return builtin(tostr(value), ...)
end

function concat_pairs(...)
 local parts = pack(...)
 local whole = parts[parts.n]
 for i = parts.n - 1, 1, -1 do whole = parts[i] .. whole end
 return whole
end

function all_with_length(list)
 local i, last = 1
 return function()
  if list[i] == last then i += 1 end
  while i <= #list and list[i] == nil do i += 1 end
  last = list[i]
  return last
 end
end

function del_with_equality(list, item)
 for i = 1, rawlen(list) do
  if rawget(list, i) == item then return deli(list, i) end
 end
end

-- As in Lua's own collector, an error in one finaliser does not stop the others.
function finalise(tables)
 for dead in all(tables) do
  local metatable = getmetatable(dead)
  local finaliser = type(metatable) == "table" and rawget(metatable, "__gc")
  if type(finaliser) == "function" then coresume(cocreate(finaliser), dead) end
 end
end
