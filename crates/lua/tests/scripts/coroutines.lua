local c=cocreate(function(...)
 local a,b=yield(...)
 return a+b,select("#",yield())
end)
expect("true 1 2 3",coresume(c,1,2,3))
expect("true",coresume(c,4,5))
expect("true 9 2",coresume(c,nil,nil))
expect("dead false cannot resume dead coroutine",costatus(c),coresume(c))

local outer
outer=cocreate(function()
 local inner=cocreate(function() yield(costatus(outer),coresume(outer)) end)
 return costatus(outer),coresume(inner)
end)
expect("true running true normal false cannot resume non-suspended coroutine",coresume(outer))

c=cocreate(function() local t t.x=1 end)
expect("false line 17: attempt to index local 't' (a nil value)",coresume(c))
expect("dead",costatus(c))
expect("true 2",coresume(cocreate(flr),2.5))
expect("true true true 4",coresume(cocreate(coresume),cocreate(coresume),cocreate(abs),-4))
c=cocreate(yield)
expect("true 1",coresume(c,1))
expect("true 2",coresume(c,2))

-- A yield can cross foreach, a metamethod and an iterator.
c=cocreate(function()
 foreach({1,2},yield)
 local o=setmetatable({},{__add=function() return yield(3) end,__lt=function() return yield(4) end})
 local sum=o+1
 if(o<o)sum+=1
 for v in function() return yield(5) end do sum+=v end
 return sum
end)
local s=""
for reply in all{0,0,0,10,true,100} do s..=select(2,coresume(c,reply)) end
expect("123455 true 111",s,coresume(c))

local function endless() return 1+endless() end
expect("false line 39: out of memory (stack overflow)",coresume(cocreate(endless)))
local function nest(n) return n==0 and 0 or 1+select(2,coresume(cocreate(nest),n-1)) end
expect("1000",nest(1000))

-- However many values are passed and wanted, the rest are nil or dropped.
c=cocreate(function()
 local x,y,z=yield()
 local one=yield(x,y,z)
 local p,q=yield(one)
 return p,q
end)
local ok,none=coresume(c)
expect("true [nil]",ok,none)
local ok,x,y,z,more=coresume(c,1,2)
expect("true 1 2 [nil] [nil]",ok,x,y,z,more)
expect("true 7",coresume(c,7,8,9))
expect("true [nil] [nil]",coresume(c))
