% What a user's rules are joined with, for one document. docs/rules.md describes the facts.
% The user's constraint number N has become a rule for violated(N).

#defined document/1. #defined property/2.
#defined mention/1. #defined text/2. #defined type/2. #defined span/3. #defined sentence/2.
#defined candidate/2. #defined title/2. #defined concept_type/2. #defined category/2. #defined cell/3.

% Choose: a mention has at most one concept (f_d1).
{ link(M,C) : candidate(M,C) } 1 :- mention(M).

% Define.
nil(M) :- mention(M), not link(M,_).
