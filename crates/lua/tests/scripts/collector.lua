local function size(t)
 local n=0
 for _ in pairs(t) do n+=1 end
 return n
end

local kept={}
local values=setmetatable({{},kept,{},a={},b=kept,c="text"..1,d=5},{__mode="v"})
local keys=setmetatable({[kept]={},[{}]=1,name={}},{__mode="k"})
collect()
expect("4 2 true text1 2",size(values),#values,values[2]==kept,values.c,size(keys))

-- A weak key's value lives only as long as the key, even if it leads back to it.
local chain,link=setmetatable({},{__mode="k"}),kept
for _=1,500 do chain[link]={} link=chain[link] end
chain[link]=kept
link=nil
collect()
expect("501",size(chain))
kept=nil
collect()
expect("0 2",size(chain),size(values))

local order=""
local function doom(name) setmetatable({name=name},{__gc=function(dead) order..=dead.name assert(false) end}) end
doom"a" doom"b"
collect()
collect()
expect("ba",order)

local function measure() return collect() end
local function churn()
 for i=1,6000 do local t={i,x="s"..i,function() i+=1 end,cocreate(sin),all{}} end
end
local before=measure()
churn()
expect("true",measure()==before)
local big={}
for i=1,1024 do big[i]=i end
expect("8",flr(measure()-before))

local function hoard(make)
 local pile={}
 while(true)pile={pile,make()}
end
for make in all{function() return {} end,function() return cocreate(sin) end} do
 expect("false out of memory",(function(ok,message) return ok,sub(message,-13) end)(coresume(cocreate(hoard),make)))
end
local ok,message=coresume(cocreate(function() local s="x" while(true)s..=s..s..s
end))
expect("false out of memory true",ok,sub(message,-13),measure()<before+20)
