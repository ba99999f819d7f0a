% Before the solver: which labels can an optimal answer need?
%
% best(M,C)       label C has mention M's highest score. A label is a concept or nil; M takes one (f_d1).
% rival(M,C,D)    M's label C scores D less than its best.
% pair(M,N,C,W)   W is paid when M and N both take C and share a cluster. For a concept, the one implies the other
%                 (f_j1, f_j2); two NILs may stay apart.
%
% Take any answer, and move every mention whose label is not viable to its best label, all at once, a NIL into a
% cluster of its own. Each gains its D and, by the rules below, loses no more. So some optimum has viable labels only.

#const nil = 0.
#defined pair/4. #defined rival/3.

% Sharing a cluster is symmetric (f_c1).
tie(M,N,C,W) :- pair(M,N,C,W).
tie(N,M,C,W) :- pair(M,N,C,W).

% What a mention may have to pay at its best label, and what two mentions win back by moving to the same one.
risk(M,R) :- best(M,B), R = #sum{ -W,N : tie(M,N,B,W), W < 0, B != nil }.
regain(M,N,W) :- best(M,B), tie(M,N,B,W), best(N,B), W > 0, B != nil.

% Two mentions that both leave a label share the loss. One that leaves alone bears all of it.
share(M,N,C,W,(W+1)/2) :- rival(M,C,_), tie(M,N,C,W), W > 0, not regain(M,N,_).
share(M,N,C,W,(W-G+1)/2) :- rival(M,C,_), tie(M,N,C,W), regain(M,N,G), W > G.
share(M,N,C,W,0) :- rival(M,C,_), tie(M,N,C,W), regain(M,N,G), W > 0, W <= G.

% A label is viable when leaving it might lose more than it gains.
viable(M,C) :- best(M,C).
viable(M,C) :- rival(M,C,D), risk(M,R),
    #sum{ S,N,shared : share(M,N,C,_,S); W-S,N,alone : share(M,N,C,W,S), viable(N,C) } > D-R.

#show.
#show keep(M,C) : viable(M,C), rival(M,C,_).
