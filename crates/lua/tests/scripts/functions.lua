local function three() return 1,2,3 end
local function count(...) return select("#",...) end
expect("1 1 2 3",three(),three())
expect("1 0 3 4",count((three())),count(),count(nil,nil,nil),#{0,three()})
expect("3 2 3",select(-1,three()),select(2,three()))

local function rest(a,b,...)
 local c,d=...
 return a,b,c,d,...
end
expect("1 [nil] [nil] [nil]",rest(1))
expect("1 2 3 [nil] 3",rest(three()))

local many={}
for i=1,1000 do many[i]=i end
local function relay(...) return count(...) end
local function second(_,b) return b end
expect("1000 1000 2",relay(unpack(many)),#{rest(0,0,unpack(many,5))},second(unpack(many)))
expect("2 1000",(function() return second(unpack(many)) end)(),max(unpack(many,999)))

-- Each pass and each visit to a declaration makes a new variable.
local made={}
for i=1,3 do
 local shared=i
 add(made,{function() shared+=10 end,function() return shared,i end})
end
made[2][1]()
expect("1 12 2",made[1][2](),made[2][2]())
made={}
::again::
local fresh=#made
add(made,function() fresh+=1 return fresh end)
if(#made<2)goto again
expect("1 2 2 2",made[1](),made[2](),made[1](),fresh)

local function outer(x)
 local function fact(n) return n<2 and 1 or n*fact(n-1) end
 local function replaced() return replaced end
 local old=replaced
 replaced=5
 return function() return function() x+=1 return x,fact(5),old() end end
end
expect("2 120 5",outer(1)()())

-- As in Lua, a local operand is read when its operator runs.
local late=1
local function change() late=10 return 1 end
expect("11",late+change())

local function down(n,m)
 if(n>0)return down(n-1,m)
 if(m>0)return down(30000,m-1)
 return "done"
end
local function down_variadic(n,...)
 if(n==0)return ...
 return down_variadic(n-1,...)
end
expect("done a b",down(0,2),down_variadic(30000,"a","b"))
local function depth(n) return n==0 and 0 or 1+depth(n-1) end
expect("5000",depth(5000))

local object={inner={n=4}}
function object.inner:twice(k) return self.n*2+k end
expect("9 9",object.inner:twice(1),object.inner:twice"1")

x=1
local function in_scope(_ENV) x+=flr(2.5) return function() return x end end
local scope={x=5}
expect("7 7 1",in_scope(scope)(),scope.x,x)
_ENV["made".."up"]=3
expect("3",madeup)
sub=function() return "mine" end
expect("mine b",sub("abc",2,2),_ENV.sub("abc",2,2))
setmetatable(_ENV,{__index=function(_,k) return k.."?" end,__newindex=function(t,k,v) rawset(t,k,v*2) end})
doubled=4
expect("absent? 8",absent,doubled)
local expect=expect
_ENV={x=9}
expect("9",x)

-- Two moves in a row are made in order, unless a jump lands between them.
local function both(x,y) return x,y end
local function moves(x,y,flag)
 local first,second=flag and x or y,x
 local p=y
 local q=p
 return first,second,q,both(y,x)
end
expect("1 1 2 2 1",moves(1,2,true))
expect("2 1 2 2 1",moves(1,2,false))

local function extras(x,...)
 local one=...
 local y,z=...
 return x,one,y,z
end
expect("1 [nil] [nil] [nil]",extras(1))
expect("1 2 2 [nil]",extras(1,2))
expect("1 2 2 3",extras(1,2,3,4))
