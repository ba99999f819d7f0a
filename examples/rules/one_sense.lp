% One sense a document: a name that is written alike twice has one answer.
% No single label breaks this, so it cannot prune. It comes back as cuts.

alike(M,N) :- text(M,T), text(N,T), type(M,"name"), M != N.
:- alike(M,N), link(M,C), not link(N,C).
