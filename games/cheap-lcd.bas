0 coL0,2,6:coL4,2,6:sC:v=6.9:s$="            ":t$=s$+s$:fOi=-8to15:?tA2)"{rvon}{yel}"s$t$
1 ifaB(i-3)<9tH?tA7)"{up}{rvon}{blk} "cH(30-(i<1))t$"{blk} ":ifi>0tH?tA19-i)"{up}{grn}{SHIFT-POUND}"leF(t$,2*i)"{CBM-*}"
2 nE:chA,7,2,"{rvon}{blk}  "+t$:chA,7,20,t$+"  ":?:?tA3)"{down}{rvon}{red} < "tA16)" start "tA34)" > "
3 c$(2)="{rvon}{CBM-V}{CBM-C}":c$(1)="{rvon}{SHIFT-POUND}  {CBM-*}{rvof}{down}{4 left}{CBM-C}  {CBM-V}":c$(0)="{rvon}{SHIFT-POUND}Q  Q{CBM-*}{down}{5 left}{CBM-I}{rvof}  {rvon}{CBM-I}{rvof}":c$=" M**N"
4 gEk$:k=aS(k$):s=k=157orsaNk<>29:r=(rork=13)aNv>0:ifv<0tHchA,14,5,"{blk}low battery"
5 onsG(k)gO4:fOi=0to2:fOj=-1to0:x=21+j*(8-i-i):m=j=s:h=c(i)=j+2:b=hormaNi=.:goS9
6 chA,x,18-3.5*i,c$(i):ifi=.tHb=m:goS9:chA,x+2,17,"QQ":b=maNh:goS9:chA,x,16,c$
7 z=zorbaNi=.:ifqaNpE(239)tHq=0:gO4:eLnEj,i:vO-r*v:sO1-2*z,800,2-15*z:l=r*v*.72
8 c(0)=c(1):c(1)=c(2):c(2)=c(1)=0aNraN1.5+rN(1):v=v+r*(ti-u)/1e3:u=ti:z=0:q=r:gO4
9 coL1,2,5-b*l:reT
