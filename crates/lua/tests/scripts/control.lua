local function passes(a,b,c)
 local s=""
 for i=a,b,c or 1 do s..=i..";" end
 return s
end
expect("1;2;3; 3;2;1; 0;0.5;1;",passes(1,3),passes(3,1,-1),passes(0,1,.5))
expect("32766;32767; -32767;-32768; 1;2;",passes(32766,32767),passes(-32767,-32768,-1),passes("1","2"))
expect("0 0",#passes(2,1),#passes(1,2,0))

local s=""
for i=1,3 do i*=10 s..=i end
expect("102030",s)

s=""
for i=1,5 do
 if i%2==0 then goto skip end
 local x=i*i
 s..=x
 ::skip::
end
expect("1925",s)

local n=0
repeat local last=n>=3 n+=1 until last
expect("4",n)
while true do n+=1 if(n>6)break
end
expect("7",n)
for i=1,3 do for j=1,3 do if(j==2)break
n+=1 end end
expect("10",n)

local function sign(x)
 if x<0 then return "-" elseif x>0 do return "+" else return "0" end
end
expect("- 0 +",sign(-1),sign(0),sign(1))

local function early(x)
 if(x)return
 return "late"
end
expect("[nil] late",(early(true)),early(false))

-- A bracket on the next line is a new statement, but a long comment does not end the line.
local function mark() n=99 end
if(false)s=mark
(mark)()
expect("99",n)
if(false)n=1 --[[
]] n=2
expect("99",n)
while(false);
if(n==99)if false then n=0 else n=5 end n+=1
expect("6",n)

local yes,no=1,false
expect("2 false 1 [nil] 3",yes and 2,no and 2,yes or 2,no or nil,no and 2 or 3)
expect("3 false true 4",yes and no or 3,not yes,not(no or nil),(no or yes)and(nil or 4))
expect("true false true true",1<2==true,yes>=2,"a"<"b","ab"<="ab")
yes=no or yes
expect("1",yes)

local a,b,c=1,2
a,b,c=b,a
expect("2 1 [nil]",a,b,c)
local t,i={},1
i,t[i]=2,"one"
t[i],i="two",3
expect("one two 3",t[1],t[2],i)
do local a+=5 expect("7",a) end
expect("2",a)
a<<=2 a|=1 a^^=3 a>>>=1 a&=7 a<<>=1 a>><=1
expect("5",a)

local print=function(...) return select("#",...),... end
a=?7,8
-1
expect("1",a)
