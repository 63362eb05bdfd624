local meta={}
local function name(v) return type(v)=="table" and "o" or v end
for event in all(split"add,sub,mul,div,idiv,mod,pow,and,or,xor,shl,shr,lshr,rotl,rotr,concat") do
 meta["__"..event]=function(a,b) return event.."("..name(a)..","..name(b)..")" end
end
for event in all(split"unm,not,len,peek,peek2,peek4") do meta["__"..event]=function() return event end end
local o=setmetatable({},meta)
expect("add(o,1) add(1,o) sub(o,1) sub(1,o) mul(2,o) div(o,2) div(2,o)",o+1,1+o,o-1,1-o,2*o,o/2,2/o)
expect("idiv(o,o) mod(o,3) mod(3,o) pow(2,o) add(5,o)",o\o,o%3,3%o,2^o,"5"+o)
expect("and(o,1) or(1,o) xor(o,1) shl(o,1) shr(o,1)",o&1,1|o,o^^1,o<<1,o>>1)
expect("lshr(o,1) rotl(o,1) rotr(o,1)",o>>>1,o<<>1,o>><1)
expect("unm not len peek peek2 peek4",-o,~o,#o,@o,%o,$o)
expect("concat(o,a) aconcat(o,bc)",o.."a","a"..o.."b".."c")

local asked
local function ask(event,answer) return function(a,b) asked=event..name(a)..name(b) return answer end end
meta.__lt=ask("lt",1)
expect("true lto1 true lt1o",o<1,asked,o>1,asked)
expect("false lt1o",o<=1,asked)
meta.__le=ask("le",nil)
if o<=2 then asked="wrong" end
expect("leo2",asked)
if not(o>=2) then asked..="!" end
expect("le2o!",asked)
if 3<o then asked..="!" end
expect("lt3o!",asked)
meta.__eq=ask("eq",true)
local twin=setmetatable({},meta)
expect("true false false false false",o==twin,o!=twin,o=={},o==1,rawequal(o,twin))
expect("true",rawequal(del({1,twin},o),twin))

local class={greeting="hi"}
for _=1,20 do class=setmetatable({},{__index=class}) end
expect("hi [nil]",class.greeting,class.other)
local store={}
local proxy=setmetatable({own=1},{__newindex=store})
proxy.own,proxy.new,proxy[1]=2,3,4
expect("2 [nil] 3 4",proxy.own,proxy.new,store.new,store[1])
proxy.own=nil
proxy.own=5
expect("[nil] 5",proxy.own,store.own)
local holes=setmetatable({1,nil,3},{__index=function(_,k) return k*100 end})
expect("1 200 400",holes[1],holes[2],holes[4])

local callable=setmetatable({},{__call=function(_,...) return select("#",...),... end})
expect("2 a b",(function() return callable("a","b") end)())
local named=setmetatable({},{__tostring=function() return "named" end,__metatable="locked"})
expect("named named locked named",tostr(named),tostring(named),getmetatable(named),text(named))

local s=""
local custom=setmetatable({},{
 __pairs=function() return next,{a=1} end,
 __ipairs=function() return ipairs{"x"} end,
 __len=function() return 2 end,
 __index=function(_,i) return i<3 and i*5 or nil end})
for k,v in pairs(custom) do s..=k..v end
for k,v in ipairs(custom) do s..=k..v end
for v in all(custom) do s..=v end
expect("a11x510",s)
