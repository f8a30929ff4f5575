; Routines that do not return as they were called. Each runs 20 times, and has 1000 laps of its own.
        org 100h
%macro work 0
        mov cx,1000
        loop $
%endmacro

start:  mov bp,20
.again: mov [saved],sp
        call escape
.back:  call abandon
.on:    call borrow
        call stand_in
        sub sp,200
        call arguments
        call task_a
        call switch
        dec bp
        jnz .again
        call switch
        int 20h

escape: sub sp,500              ; as longjmp does, from a call further down
        work
        call .deep
.deep:  work
        mov sp,[saved]
        jmp start.back

abandon:                        ; drops its return address
        work
        pop ax
        jmp start.on

borrow: mov dx,sp               ; makes a call on a stack of its own
        mov ax,ss
        add ax,1000h
        mov ss,ax
        mov sp,8
        work
        call leaf
        mov ax,cs
        mov ss,ax
        mov sp,dx
        ret

leaf:   work
        ret

stand_in:                       ; jumps by a RET
        mov ax,.there
        push ax
        ret
.there: work
        ret

arguments:
        work
        ret 200

switch: xchg sp,[other]         ; to the other task
        ret

task_a: work
        ret

second: call task_b
        jmp second

task_b: mov cx,500              ; is left in the middle, while the first task works
        loop $
        call switch
        mov cx,500
        loop $
        test bp,bp
        jnz .more
        call switch             ; for good
.more:  ret

saved:  dw 0
other:  dw first
        times 100 dw 0
first:  dw second
