local function keys(t)
 local s=""
 for k in pairs(t) do s..=tostr(k)..";" end
 return s
end
local function items(t)
 local s=""
 for v in all(t) do s..=v end
 return s
end

expect("1;2;z;a;0;true;1.5;",keys{z=1,"x",a=2,[0]=3,"y",[true]=4,[1.5]=5})
local t={}
for i=40,1,-1 do t[i]=i end
expect("40 1 40",#t,next(t),t[40])
t[40],t[38]=nil
expect("39",#t)
t[39]=nil
expect("37",#t)
expect("4 0 2 b 2",#{1,nil,nil,4},#{nil},#{[1]="a","b",[2]="c"},({[1]="a","b"})[1],({a=1,a=2}).a)
t={1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,
 41,42,43,44,45,46,47,48,nil,nil,51,x=0,52}
expect("52 48 [nil] 51",#t,t[48],t[50],t[51])

-- Keys may be cleared or set again during a traversal, by `for` or by `next`.
for _,iterator in ipairs{next,function(t,k) return next(t,k) end} do
 t={1,2,3}
 for i=1,20 do t["k"..i]=i end
 local seen=0
 for k,v in iterator,t do
  seen+=1
  t[k]=nil
  if(k!=v)t[k]=v t[k]=nil
 end
 expect("23 [nil]",seen,next(t))
end

t={}
for round=1,30 do
 for i=1,30 do t[round*100+i]=i end
 for i=1,29 do t[round*100+i]=nil end
end
local sum=0
for _,v in pairs(t) do sum+=v end
expect("900 30 [nil]",sum,t[1530],t[1529])

t={}
for i=1,32767 do add(t,i) end
add(t,"over")
expect("-32768 over over",#t,t[#t],deli(t))

t={1,2,3,4,5}
for v in all(t) do if(v%2==0 or v==3)del(t,v)
end
expect("15",items(t))
foreach(t,function(v) if(v<3)add(t,v+1)
end)
expect("1523 13 abc",items(t),items{1,nil,3},items"abc")
local step=all{7,8}
expect("function 7 8 [nil]",type(step),step(),step(),step())

add(t,9,2) add(t,8,99) add(t,7,-1)
expect("7195238 7 2",items(t),count(t),count({1,2,1},1))
expect("0 0 0 0",select("#",add(t)),select("#",deli(t,nil)),select("#",deli(t,8)),count(nil))
expect("1 8 79523",deli(t,2),deli(t),items(t))
expect("3 [nil] 1 [nil]",pack(1,nil,nil).n,unpack({1},0,2))
local s=""
for i,v,extra in ipairs{"a","b",nil,"d"} do s..=i..v..tostr(extra) end
for i,v in inext,{"c"} do s..=i..v end
expect("1a[nil]2b[nil]1c",s)
expect("1 0 0",select("#",pairs(nil)),select("#",pairs(nil)()),select("#",split(nil)))
