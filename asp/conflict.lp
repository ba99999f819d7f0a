% Can the user's corrections and rules all hold? Each is a source, and is assumed to be on. If they cannot, switching
% sources off one by one leaves a minimal set that conflicts.
%
% label(M,C)         M may take C, a concept or nil
% ban(B,S)           source S forbids taking all the labels of B
% banned(B,M,C)      one of those
% bond(M,N,1,S)      source S says that M and N are the same
% bond(M,N,-1,S)     or that they differ

#const nil = 0.
#defined ban/2. #defined banned/3. #defined bond/4.

% Choose.
{ on(S) } :- ban(_,S).
{ on(S) } :- bond(_,_,_,S).
{ takes(M,C) : label(M,C) } = 1 :- label(M,_).

% Sameness is symmetric and transitive (f_c1, f_c2). Only what starts at a mention that must differ is needed.
same(M,N) :- bond(M,N,1,S), on(S).
same(N,M) :- same(M,N).
reaches(M,M) :- bond(M,_,-1,_).
reaches(M,K) :- reaches(M,N), same(N,K).

% Forbid.
:- ban(B,S), on(S), takes(M,C) : banned(B,M,C).
:- same(M,N), takes(M,C), not takes(N,C).
:- bond(M,N,-1,S), on(S), reaches(M,N).
:- bond(M,N,-1,S), on(S), takes(M,C), takes(N,C), C != nil.
